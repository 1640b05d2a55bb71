"""A client that plays one character over gRPC, and resumes when its stream breaks."""

import queue
import threading
import time
from collections.abc import Callable

import grpc
from yonder.v1.command_pb2 import Acknowledge, Command
from yonder.v1.game_service_pb2 import Join, PlayRequest, PlayResponse
from yonder.v1.receipt_pb2 import Receipt
from yonder.v1.refusal_pb2 import (
    REFUSAL_REASON_REPEATED, REFUSAL_REASON_SECTOR_LOST, Refusal)
from yonder.v1.update_pb2 import Update

from picture import Picture

LONGEST_SILENCE_S = 5  # an update comes at least once a second
LONGEST_LOGIN_S = 35
MOST_JOINS = 30


class Ended(Exception):
    """The stream is over, with a gRPC status."""

    def __init__(self, code: grpc.StatusCode, why: str) -> None:
        super().__init__(f"{code.name}: {why}")
        self.code = code

    @property
    def character_stays(self) -> bool:
        return self.code in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)


class Stream:
    """One call of Play. A thread reads it, so that a wait can have a time limit."""

    def __init__(self, channel: grpc.Channel, token: str) -> None:
        self._requests: queue.Queue[PlayRequest | None] = queue.Queue()
        self._responses: queue.Queue[PlayResponse | Ended] = queue.Queue(maxsize=1)
        play = channel.stream_stream(
            "/yonder.v1.GameService/Play", PlayRequest.SerializeToString, PlayResponse.FromString)
        self._call = play(iter(self._requests.get, None),
                          metadata=[("authorization", f"Bearer {token}")] if token else [])
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            for response in self._call:
                self._responses.put(response)
        except grpc.RpcError:
            pass  # the call has the status
        self._responses.put(Ended(self._call.code(), self._call.details()))
        self.close()

    def send(self, request: PlayRequest) -> None:
        self._requests.put(request)

    def receive(self, patience_s: float) -> PlayResponse:
        """Raises Ended, and cuts a stream that stays silent."""
        while True:
            try:
                response = self._responses.get(timeout=patience_s)
            except queue.Empty:
                self.cut()
                continue
            if isinstance(response, Ended):
                raise response
            return response

    def close(self) -> None:
        self._requests.put(None)

    def cut(self) -> None:
        self._call.cancel()


class Client:
    """Each method returns once the server has answered. `on_receipt` gets each receipt once."""

    def __init__(self, channel: grpc.Channel, name: str, token: str = "",
                 on_receipt: Callable[[Receipt], None] = lambda receipt: None) -> None:
        self._channel, self._name, self._token = channel, name, token
        self._on_receipt = on_receipt
        self._last_receipt = 0
        self.streams = 0
        self._join()

    def _join(self) -> None:
        for attempt in range(1, MOST_JOINS + 1):
            self._stream = Stream(self._channel, self._token)
            self._stream.send(PlayRequest(join=Join(name=self._name)))
            try:
                self.picture = Picture(self._stream.receive(LONGEST_LOGIN_S).welcome)
                break
            except Ended as ended:
                if not ended.character_stays or attempt == MOST_JOINS:
                    raise
                time.sleep(1)
        self.streams += 1
        self._sequence = 0

    def _send(self, command: Command) -> int:
        self._sequence += 1
        command.sequence = self._sequence
        self._stream.send(PlayRequest(command=command))
        return self._sequence

    def _next_update(self) -> Update | None:
        """None when the stream broke, and another has taken its place."""
        try:
            update = self._stream.receive(LONGEST_SILENCE_S).update
        except Ended as ended:
            if not ended.character_stays:
                raise
            self._join()
            return None
        self.picture.apply(update)
        for receipt in update.receipts:
            if receipt.number > self._last_receipt:
                self._on_receipt(receipt)
                self._last_receipt = receipt.number
        if update.receipts:
            self._send(Command(acknowledge=Acknowledge(receipt_number=update.receipts[-1].number)))
        return update

    def wait_until(self, holds: Callable[[Picture], bool], patience_s: float = 60) -> bool:
        """Applies updates until the character can act and `holds`. False when time ran out."""
        deadline = time.monotonic() + patience_s
        while not (self.picture.in_sector and holds(self.picture)):
            if time.monotonic() > deadline:
                return False
            self._next_update()
        return True

    def ask(self, command: Command) -> Refusal | None:
        """None when it was accepted. One whose answer is lost is sent again, so give an `id` to a
        command that must not happen twice."""
        again = False
        while True:
            if not self.wait_until(lambda picture: True):
                raise TimeoutError("the character cannot act")
            refusal = self._answer_to(self._send(command))
            if refusal is None or (again and refusal.reason == REFUSAL_REASON_REPEATED):
                return None
            if refusal.reason != REFUSAL_REASON_SECTOR_LOST:
                return refusal
            again = True

    def _answer_to(self, sequence: int) -> Refusal | None:
        while (update := self._next_update()) is not None:
            refusal: Refusal
            for refusal in update.refusals:
                if refusal.sequence == sequence:
                    return refusal
            if update.last_sequence >= sequence:
                return None
        # A broken stream leaves the same doubt as a lost sector.
        return Refusal(reason=REFUSAL_REASON_SECTOR_LOST)

    def cut(self) -> None:
        """Breaks the stream, as a bad network would."""
        self._stream.cut()

    def log_out(self) -> None:
        self._stream.close()
        try:
            while True:
                self._stream.receive(LONGEST_SILENCE_S)
        except Ended as ended:
            if ended.code != grpc.StatusCode.OK:
                raise
