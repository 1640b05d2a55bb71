-- Greets a player who comes close. The line's variants choose the words by role and hour.
local scenario = {} ---@type Scenario

local function greet(self, event, parameters)
  local player = event.who
  if self.in_combat or player.in_combat then return end
  -- The cooldown is for the player, so of a whole station one speaks.
  if not self:take_turn(player) then return end
  self:wait(parameters.pause)
  self:say(player.wanted and "cold_greeting" or "greeting", player, {pilot = player.name})
end

function scenario.started(self, _, parameters)
  self:subscribe("entered", parameters.range, greet)
end

return scenario
