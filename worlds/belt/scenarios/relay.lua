-- Passes a mayday from anywhere in the world on to the pilots of its own sector.
local scenario = {} ---@type Scenario

function scenario.started(self)
  self:subscribe("mayday", "world", function(_, event)
    if self:take_turn(event.who) then self:say("mayday_relayed", "sector", {ship = event.ship}) end
  end)
end

return scenario
