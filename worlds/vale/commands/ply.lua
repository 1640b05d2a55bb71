-- Stands someone three ales, after which they keep no secrets. One who had any sleeps it off for an
-- hour, whatever their schedule says.
return function(player, arguments)
  local who = arguments.who
  if who.is_player or who.is_container then
    player:decline("Your ale would be wasted.")
  end
  player:take("ale", 3)
  if player:uncover(who) then
    player:reply(who.name .. " says far more than is wise.")
    if player.place then
      player:lock(who, player.place, 60, "sleep")
    end
  else
    player:reply(who.name .. " talks about turnips.")
  end
end
