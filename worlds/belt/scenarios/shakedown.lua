-- Demands money or cargo of a player who comes close. It leaves if it is paid, and attacks on
-- refusal, flight or silence.
local scenario = {} ---@type Scenario

local function is_worth_it(player, parameters)
  return player:count(parameters.money) >= parameters.toll
    or player:count(parameters.cargo) >= parameters.load
end

-- An offer that the player cannot make good counts as a refusal.
local function collect(self, player, answer, parameters)
  if answer == "money" then
    return self:take(player, parameters.money, parameters.toll)
  end
  return answer == "cargo" and self:take(player, parameters.cargo, parameters.load)
end

local function await_answer(self, player, parameters)
  local flight = self:subscribe("left", parameters.flight, function(_, event)
    if event.who == player then self:stop_asking() end
  end)
  self:interrupt("lie_in_wait", {patience = parameters.deadline .. "s"})
  local answer = self:ask("shakedown_demand", player, parameters.deadline, {
    victim = player.name,
    toll = parameters.toll,
    load = parameters.load,
    seconds = parameters.deadline,
  })
  self:unsubscribe(flight)
  return answer
end

local function waylay(self, event, parameters)
  local player = event.who
  if self.in_combat or self.state.busy or not is_worth_it(player, parameters) then return end
  -- Of a whole wing one speaks, and the cooldown then keeps all of them off this player.
  local _, is_mine = self:claim(player)
  if not is_mine or not self:take_turn(player) then
    self:release(player)
    return
  end

  self.state.busy = true
  local answer = await_answer(self, player, parameters)
  self.state.busy = false
  self:release(player)

  if collect(self, player, answer, parameters) then
    self:say("shakedown_paid", player)
    self:interrupt("make_off", {x = player.x, y = player.y, z = player.z, distance = parameters.flight})
  elseif player.alive and player.near then
    self:say("shakedown_refused", player)
    self:interrupt("open_fire")
    self:attack(player)
    self:rally(player, parameters.rally)
  end
end

function scenario.started(self, _, parameters)
  self:subscribe("entered", parameters.range, waylay)
end

-- A shot is an answer too.
function scenario.damaged(self, event)
  if self.state.busy and event.attacker and self:holds(event.attacker) then self:stop_asking() end
end

return scenario
