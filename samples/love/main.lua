-- Wolves: a small LÖVE game whose enemies run an exported tree.
--
--     love samples/love                   plays
--     love samples/love --listen [PORT]   also lets the editor attach

-- Your own game would ship the module beside itself. This one finds it in Copse's build folder or installation.
for _, folder in ipairs {"/../../build/lib", "/../../../../lib"} do
    package.cpath = package.cpath .. ";" .. love.filesystem.getSource() .. folder .. "/lua/5.1/?.so"
end

local is_found, copse = pcall(require, "copse")
assert(is_found, "Set LUA_CPATH to PREFIX/lib/lua/5.1/?.so, where PREFIX is Copse's installation.\n" .. tostring(copse))
local nodes = require "wolf_nodes"

local SHOUT_RANGE = 140
local COLORS = {roaming = {0.62, 0.66, 0.72}, hunting = {0.95, 0.4, 0.35}, fleeing = {0.45, 0.7, 1}}

local player = {x = 320, y = 250, bites = 0, shout = 0}
local pool = copse.pool()
local wolves = {}
local is_paused = false

function love.load(arguments)
    local tree = assert(nodes:load(love.filesystem.read("wolf.export.json"), "wolf.export.json"))
    for index, name in ipairs {"grey", "scar", "pup"} do
        local wolf = {name = name, x = 160 * index, y = 70, facing = 0, mood = "roaming", player = player}
        wolf.agent = pool:spawn(tree, wolf, {name = name})
        wolves[index] = wolf
    end
    if arguments[1] == "--listen" then
        print("Listening on port " .. assert(pool:listen {game = "Wolves", port = tonumber(arguments[2])}))
        io.stdout:flush()
    end
end

local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(dt)
    is_paused = not pool:poll()
    if is_paused then
        return
    end
    player.x = math.max(10, math.min(player.x + axis({"a", "left"}, {"d", "right"}) * 180 * dt, 630))
    player.y = math.max(40, math.min(player.y + axis({"w", "up"}, {"s", "down"}) * 180 * dt, 470))
    player.shout = math.max(player.shout - 3 * dt, 0)
    pool:tick(dt)
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    elseif key == "space" and not is_paused then
        player.shout = 1
        for _, wolf in ipairs(wolves) do
            if (wolf.x - player.x) ^ 2 + (wolf.y - player.y) ^ 2 < SHOUT_RANGE ^ 2 then
                wolf.agent:set("startled", true)
            end
        end
    end
end

local function draw_wolf(wolf)
    love.graphics.setColor(COLORS[wolf.mood])
    love.graphics.printf(wolf.name, math.floor(wolf.x) - 40, math.floor(wolf.y) - 32, 80, "center")
    love.graphics.push()
    love.graphics.translate(wolf.x, wolf.y)
    love.graphics.rotate(wolf.facing)
    love.graphics.polygon("fill", 15, 0, -10, 10, -10, -10)
    love.graphics.pop()
end

function love.draw()
    love.graphics.clear(0.1, 0.13, 0.12)
    love.graphics.setColor(1, 0.85, 0.4, player.shout)
    love.graphics.circle("line", player.x, player.y, SHOUT_RANGE * (1 - player.shout))
    love.graphics.setColor(1, 0.85, 0.4)
    love.graphics.circle("fill", player.x, player.y, 10)
    for _, wolf in ipairs(wolves) do
        draw_wolf(wolf)
    end
    love.graphics.setColor(0.85, 0.88, 0.86)
    love.graphics.print("WASD walks, Space shouts.   Bites: " .. player.bites, 12, 10)
    local link = is_paused and "Paused by the editor" or pool:is_attached() and "Editor attached" or ""
    love.graphics.printf(link, 0, 10, 628, "right")
end
