-- Whoever carries this runs away when badly hurt, whatever their own graph had in mind.
local scenario = {} ---@type Scenario

function scenario.damaged(self, _, parameters)
  if self.health < parameters.below then
    self:interrupt("run_away", {distance = parameters.distance})
  end
end

return scenario
