# Plays one character over Yonder's WebSocket, in JSON. For Godot 3; call poll() in each frame.
# It does not resume: examples/python shows how.
extends Reference

signal updated(update)
signal receipt_came(receipt)
signal ended(code, reason)  # 1000 after a logout, else 4000 and gRPC's status; 0 if it broke

const BUFFER_KB = 1024  # the default of 64 is too small for a large world's welcome
const BUFFER_PACKETS = 1024

var welcome = {}
var map = {}
var position = Vector3()
var entities = {}  # by handle

var _socket = WebSocketClient.new()
var _first_frames = []
var _sequence = 0
var _ending = [0, "the connection broke"]


func _init():
	_socket.set_buffers(BUFFER_KB, BUFFER_PACKETS, BUFFER_KB, BUFFER_PACKETS)
	_socket.connect("connection_established", self, "_on_open")
	_socket.connect("data_received", self, "_on_frame")
	_socket.connect("server_close_request", self, "_on_status")
	_socket.connect("connection_closed", self, "_on_close")
	_socket.connect("connection_error", self, "_on_close")


func join(server, token, character):
	_first_frames = [{"token": token}, {"join": {"name": character}}]
	if _socket.connect_to_url(server + "/yonder.v1.GameService/Play") != OK:
		_on_close()


func poll():
	_socket.poll()


func send(command):
	_sequence += 1
	command["sequence"] = _sequence
	_send_text(to_json({"command": command}))


func log_out():
	_send_text("end")


# JSON leaves out every field that is zero or empty.
static func vector_of(point):
	return Vector3(point.get("x", 0), point.get("y", 0), point.get("z", 0))


func _send_text(text):
	_socket.get_peer(1).put_packet(text.to_utf8())


func _on_open(_protocol):
	_socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	for frame in _first_frames:
		_send_text(to_json(frame))


func _on_frame():
	var response = parse_json(_socket.get_peer(1).get_packet().get_string_from_utf8())
	if response.has("welcome"):
		welcome = response.welcome
	elif response.has("update"):
		_apply(response.update)


func _on_status(code, reason):
	_ending = [code, reason]


func _on_close(_cleanly = false):
	emit_signal("ended", _ending[0], _ending[1])


func _apply(update):
	welcome = update.get("welcome", welcome)
	if update.has("map"):
		map = update.map
		entities.clear()
	if update.has("own"):
		position = vector_of(update.own.get("position", {}))
	_apply_to_entities(update)
	for receipt in update.get("receipts", []):
		emit_signal("receipt_came", receipt)
		send({"acknowledge": {"receiptNumber": receipt.number}})
	emit_signal("updated", update)


func _apply_to_entities(update):
	for handle in update.get("gone", []):
		entities.erase(handle)
	for entity in update.get("appeared", []):
		entity["cm"] = Vector3(entity.get("xCm", 0), entity.get("yCm", 0), entity.get("zCm", 0))
		entities[entity.handle] = entity
	var moves = update.get("moves", {})
	for index in moves.get("handles", []).size():
		var offset = moves.offsetsCm.slice(3 * index, 3 * index + 2)
		entities[moves.handles[index]].cm += Vector3(offset[0], offset[1], offset[2])
	for change in update.get("changed", []):
		entities[change.handle]["condition"] = change.get("condition", {})
