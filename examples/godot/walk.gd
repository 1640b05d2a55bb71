# Joins, runs to a gate, crosses it and logs out:
#
#   godot3-server --path examples/godot --script walk.gd ws://127.0.0.1:7404
#
# Outside --dev, put a player's token in YONDER_TOKEN.
extends SceneTree

const YonderClient = preload("res://yonder_client.gd")

var _client = YonderClient.new()
var _gate = null
var _at_gate = false
var _crossed = false


func _initialize():
	_client.connect("updated", self, "_on_update")
	_client.connect("receipt_came", self, "_on_receipt")
	_client.connect("ended", self, "_on_end")
	_client.join(Array(OS.get_cmdline_args()).back(), OS.get_environment("YONDER_TOKEN"), "Gudrun")


func _idle(_delta):
	_client.poll()


func _on_update(update):
	for refusal in update.get("refusals", []):
		print("refused: ", refusal.explanation)
		_client.log_out()
	if update.presence != "PRESENCE_IN_SECTOR":
		return
	if _gate == null:
		print("joined in ", _client.map.name)
		_run_to_gate()
	elif not _at_gate and _client.position.distance_to(YonderClient.vector_of(_gate.entry)) < 0.5:
		print("at the gate, with ", _client.entities.size(), " others in view")
		_at_gate = true
		_client.send({"usePortal": {"portalId": int(_gate.id)}})
	elif _crossed:
		_client.log_out()


func _run_to_gate():
	for portal in _client.map.portals:
		if portal.type == "PORTAL_TYPE_GATE":
			_gate = portal
	_client.send({"moveTo": {"goal": _gate.entry}})


func _on_receipt(receipt):
	if receipt.has("crossed") and _at_gate:
		print("crossed to ", receipt.crossed.toMap)
		_crossed = true


func _on_end(code, reason):
	print("ended with ", code, " ", reason)
	quit(0 if code == 1000 and _crossed else 1)
