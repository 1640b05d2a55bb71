-- Hires a player who is close by as it sets out, and pays if they are still beside it when it docks.
-- The contract is in the carrier's durable state, so it goes through gates and restarts.
local scenario = {} ---@type Scenario

local function end_contract(self, line, values)
  local state = self.state
  self:say(line, state.escort, values)
  self:release(state.escort)
  self:unsubscribe(state.watch)
  self:cancel_timer("look")
  self:cancel_timer("ambush")
  state.escort = false
end

-- While the claim lasts, nobody else in the sector hires this player.
local function take_up_contract(self)
  local state = self.state
  self:claim(state.escort)
  state.watch = self:subscribe("died", state.escort, function()
    if state.escort then end_contract(self, "escort_lost") end
  end)
  self:set_timer("look", 1)
end

local function is_keeping_up(self, parameters)
  local state = self.state
  if self:now() - state.seen_at > parameters.patience * 1000 then return false end
  if self:distance_to(state.escort) <= parameters.range then state.seen_at = self:now() end
  return true
end

local function accepts(self, player, parameters)
  local _, is_mine = self:claim(player)
  local terms = {pilot = player.name, fee = parameters.fee}
  if is_mine and self:take_turn(player)
    and self:ask("escort_offer", player, parameters.deadline, terms) == "accept" then
    return true
  end
  self:release(player)
end

local function hire(self, player, parameters)
  self.state.escort, self.state.seen_at = player, self:now()
  take_up_contract(self)
  self:say("escort_hired", player)
  if self:roll(1, 100) <= parameters.ambush * 100 then
    self:set_timer("ambush", parameters.ambush_after)
  end
end

function scenario.started(self)
  if self.state.escort then take_up_contract(self) end
end

function scenario.undocked(self, _, parameters)
  if self.state.escort then end_contract(self, "escort_lost") end
  for _, other in ipairs(self:others_within(parameters.range)) do
    if other.is_player and not other.wanted and self:distance_to(other) <= parameters.range
      and accepts(self, other, parameters) then
      hire(self, other, parameters)
      return
    end
  end
end

function scenario.timer(self, event, parameters)
  if event.name == "ambush" then
    self:spawn(parameters.raider, {count = 2, distance = parameters.range, attack = self})
    self:say("escort_ambushed", self.state.escort)
  elseif is_keeping_up(self, parameters) then
    self:set_timer("look", parameters.patience / 4)
  else
    end_contract(self, "escort_lost")
  end
end

function scenario.docked(self, _, parameters)
  local escort = self.state.escort
  if not escort then return end
  if is_keeping_up(self, parameters) then
    self:pay(escort, parameters.fee)
    self:give(escort, parameters.bonus)
    end_contract(self, "escort_paid", {fee = parameters.fee})
  else
    end_contract(self, "escort_lost")
  end
end

function scenario.died(self)
  if self.state.escort then end_contract(self, "escort_failed") end
end

return scenario
