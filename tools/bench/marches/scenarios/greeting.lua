local scenario = {} ---@type Scenario

local function greet(self, event)
  if self:take_turn(event.who) then self:say("greeting", event.who, {player = event.who.name}) end
end

function scenario.started(self, _, parameters)
  self:subscribe("entered", parameters.range, greet)
end

return scenario
