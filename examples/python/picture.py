"""What one stream has been told of the world, kept by the rules of docs/protocol.md."""

import math
from dataclasses import dataclass, field

from yonder.v1.entity_pb2 import Entity, Own
from yonder.v1.geometry_pb2 import Vec3
from yonder.v1.update_pb2 import PRESENCE_IN_SECTOR, Map, Sheet, Update
from yonder.v1.voice_pb2 import Question
from yonder.v1.welcome_pb2 import Welcome


def position_of(entity: Entity) -> Vec3:
    return Vec3(x=entity.x_cm / 100, y=entity.y_cm / 100, z=entity.z_cm / 100)


@dataclass
class Picture:
    welcome: Welcome
    in_sector: bool = False
    map: Map = field(default_factory=Map)
    own: Own = field(default_factory=Own)
    sheet: Sheet = field(default_factory=Sheet)
    entities: dict[int, Entity] = field(default_factory=dict)  # by handle
    questions: dict[int, Question] = field(default_factory=dict)  # those that are open, by number

    def apply(self, update: Update) -> None:
        if update.HasField("welcome"):
            self.welcome = update.welcome
        self.in_sector = update.presence == PRESENCE_IN_SECTOR
        if update.HasField("map"):
            self.map = update.map
            self.entities.clear()
        if update.HasField("own"):
            self.own = update.own
        for handle in update.gone:
            del self.entities[handle]
        for entity in update.appeared:
            self.entities[entity.handle] = entity
        moves = update.moves
        for index, handle in enumerate(moves.handles):
            entity = self.entities[handle]
            entity.x_cm += moves.offsets_cm[3 * index]
            entity.y_cm += moves.offsets_cm[3 * index + 1]
            entity.z_cm += moves.offsets_cm[3 * index + 2]
            entity.heading = moves.headings[index]
            entity.pitch = int.from_bytes(moves.pitches[index:index + 1], "big", signed=True)
        for change in update.changed:
            self.entities[change.handle].condition.CopyFrom(change.condition)
        if update.HasField("sheet"):
            self.sheet = update.sheet
        for question in update.questions:
            self.questions[question.number] = question
        for closed in update.closed_questions:
            del self.questions[closed.number]

    def distance_to(self, point: Vec3) -> float:
        here = self.own.position
        return math.dist((here.x, here.y, here.z), (point.x, point.y, point.z))

    def nearest_alive(self, kind: str) -> Entity | None:
        ids = [each.id for each in self.welcome.definitions.kinds if each.name == kind]
        alive = [entity for entity in self.entities.values()
                 if entity.condition.kind_id in ids and entity.condition.health > 0]
        alive.sort(key=lambda entity: self.distance_to(position_of(entity)))
        return alive[0] if alive else None
