-- Prints every call that the module has, as the manual writes it: "copse.pool", "agent:get".

for name in pairs(require "copse") do
    print("copse." .. name)
end
for name, metatable in pairs(debug.getregistry()) do
    local class = type(name) == "string" and name:match "^copse%.(%w+)$"
    if class and type(metatable) == "table" then
        for method in pairs(metatable.__index or {}) do
            print(class .. ":" .. method)
        end
    end
end
