-- Sends a mayday to the whole world when its shield goes. If it lives, it is known as a survivor.
local scenario = {} ---@type Scenario

function scenario.shield_lost(self, _, parameters)
  if not self:take_turn(self) then return end
  self:raise("mayday", {ship = self.name})
  self:assign_role(self, "survivor")
  self:set_timer("recovered", parameters.shaken_for)
end

function scenario.timer(self)
  self:revoke_role(self, "survivor")
end

-- A restart has lost the timer.
function scenario.started(self, _, parameters)
  if self:has_role("survivor") then self:set_timer("recovered", parameters.shaken_for) end
end

return scenario
