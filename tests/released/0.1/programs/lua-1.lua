local copse = require "copse"

local nodes = copse.registry()
nodes:condition("SeesEnemy", function(self) return self.sees_enemy end)
nodes:action("Flee", {
    description = "Runs from the nearest threat.",
    params = {speed = {type = "float", default = 1, min = 0}},
    tick = function(self, call)
        self.x = self.x - call:get("speed") * call:dt()
        return "running"
    end,
})

local tree = assert(nodes:load [[{"copse": 1, "root": {"type": "ReactiveSequence", "children": [
    {"type": "SeesEnemy"}, {"type": "Flee", "params": {"speed": 3}}]}}]])

local pool = copse.pool()
local sentry = {x = 0, sees_enemy = true}
local agent = pool:spawn(tree, sentry, {name = "sentry"})
for _ = 1, 60 do
    if pool:poll() then -- After pool:listen(), this serves the editor.
        pool:tick(1 / 60)
    end
end
print(agent:status(), string.format("x = %.1f", sentry.x))
