-- When attacked, whoever carries this asks the ledger whom the attacker has killed lately.
local scenario = {}

function scenario.damaged(self, event, parameters)
  if not event.attacker.is_player or not self:take_turn() then
    return
  end
  local murders = {killer = event.attacker.id, sort = "person", hours = parameters.hours}
  self:ask_deaths(murders, function(carrier, answer)
    if answer.total > 0 then
      local names = {attacker = event.attacker.name, victim = answer.deaths[1].victim_name}
      carrier:say("murderer", parameters.radius, names)
    end
  end)
end

return scenario
