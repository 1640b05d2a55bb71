-- When attacked, whoever carries this asks the ledger whom the attacker has killed lately.
local scenario = {} ---@type Scenario

function scenario.damaged(self, event, parameters)
  local attacker = event.attacker
  if not attacker or not attacker.is_player or not self:take_turn() then return end
  local murders = self:ask_deaths({killer = attacker, sort = "person", hours = parameters.hours})
  if murders.total > 0 then
    local names = {attacker = attacker.name, victim = murders.deaths[1].victim_name}
    self:say("murderer", parameters.radius, names)
  end
end

return scenario
