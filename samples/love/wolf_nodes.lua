-- What a wolf can sense and do. The tree decides when.

local copse = require "copse"

local function distance(a, b)
    return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

-- A negative step leads away.
local function step_towards(wolf, goal, step)
    local gap = math.max(distance(wolf, goal), 1)
    wolf.facing = math.atan2((goal.y - wolf.y) * step, (goal.x - wolf.x) * step)
    wolf.x = math.max(20, math.min(wolf.x + (goal.x - wolf.x) / gap * step, 620))
    wolf.y = math.max(50, math.min(wolf.y + (goal.y - wolf.y) / gap * step, 460))
end

local nodes = copse.registry()

nodes:condition("PlayerIsNear", {
    description = "Whether the player is within range.",
    params = {range = {type = "float", default = 150, min = 0}},
    tick = function(wolf, call)
        return distance(wolf, wolf.player) < call:get("range")
    end,
})

nodes:action("Roam", {
    description = "Trots to a random place.",
    state = {goal = "vec2"},
    start = function(wolf, call)
        wolf.mood = "roaming"
        call:set("goal", {x = 20 + call:random() * 600, y = 50 + call:random() * 410})
    end,
    tick = function(wolf, call)
        step_towards(wolf, call:get("goal"), 60 * call:dt())
        return distance(wolf, call:get("goal")) < 8 and "success" or "running"
    end,
})

nodes:action("Chase", {
    description = "Runs at the player, and succeeds on reaching them.",
    params = {speed = {type = "float", default = 130, min = 0}},
    tick = function(wolf, call)
        wolf.mood = "hunting"
        step_towards(wolf, wolf.player, call:get("speed") * call:dt())
        return distance(wolf, wolf.player) < 22 and "success" or "running"
    end,
})

nodes:action("Bite", {
    description = "Bites the player.",
    tick = function(wolf)
        wolf.player.bites = wolf.player.bites + 1
    end,
})

nodes:action("Flee", {
    description = "Runs from the player until it is halted.",
    params = {speed = {type = "float", default = 170, min = 0}},
    tick = function(wolf, call)
        wolf.mood = "fleeing"
        step_towards(wolf, wolf.player, -call:get("speed") * call:dt())
        return "running"
    end,
})

return nodes
