-- Throws coins down the town's well. Each adds one chance in twenty, and the well remembers them
-- until it grants a wish.
return function(player, arguments)
  if not player:is_in("well") then
    player:decline("There is no well here.")
  end
  player:take("coin", arguments.coins)
  player:set("wishes", player:get("wishes") + 1)

  local favour = player:get("favour") + arguments.coins
  if player:roll(1, 20) <= favour then
    player:set("favour", 0)
    player:gain_experience(25 * player.level)
    player:reply("The water glimmers, and you feel wiser.")
  else
    player:set("favour", favour)
    player:reply("You hear a distant splash.")
  end
end
