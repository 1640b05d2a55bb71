"""Plays the vale's mystery over gRPC, by what its stream tells it and nothing else."""

from collections.abc import Callable

import grpc
from yonder.v1.command_pb2 import Command, MoveTo, Talk, UsePortal, UseSkill
from yonder.v1.entity_pb2 import Entity
from yonder.v1.quest_pb2 import JournalEntry
from yonder.v1.update_pb2 import Update
from yonder.v1.voice_pb2 import Question, Reply

from client import Client
from picture import Picture, position_of

MYSTERY = "embers_due"
TO_THE_CRYPT = ["town", "lanes", "chapel", "undercroft"]
TO_THE_INN = ["chapel", "lanes", "town", "inn"]


class Detective(Client):
    def __init__(self, channel: grpc.Channel, name: str) -> None:
        self.told: list[Update] = []
        super().__init__(channel, name)
        self.until("the world", lambda picture: bool(picture.map.name))

    def _next_update(self) -> Update | None:
        update = super()._next_update()
        if update is not None:
            self.told.append(update)
        return update

    def until(self, what: str, holds: Callable[[Picture], object]) -> None:
        if not self.wait_until(lambda picture: bool(holds(picture)), patience_s=120):
            raise TimeoutError(f"waited in vain for {what}; the journal has {self.case}")

    def must(self, command: Command) -> None:
        refusal = self.ask(command)
        assert refusal is None, f"{command} {refusal}"

    @property
    def case(self) -> JournalEntry:
        entries: list[JournalEntry] = [
            entry for entry in self.picture.sheet.journal if entry.quest == MYSTERY
        ]
        return entries[0] if entries else JournalEntry()

    def go(self, *maps: str) -> None:
        for name in maps:
            portal = next(each for each in self.picture.map.portals if each.to_map == name)
            self.must(Command(move_to=MoveTo(goal=portal.entry)))
            self.until("a door", lambda picture: picture.distance_to(portal.entry) < 1)
            self.must(Command(use_portal=UsePortal(portal_id=portal.id)))
            self.until(name, lambda picture: picture.map.name == name)

    def find(self, suits: Callable[[Entity], bool]) -> Entity:
        def seen() -> list[Entity]:
            return [entity for entity in self.picture.entities.values()
                    if entity.condition.health > 0 and suits(entity)]
        self.until("somebody", lambda picture: seen())
        return seen()[0]

    def person(self, wanted: int) -> Entity:
        return self.find(lambda entity: entity.id == wanted)

    def close_in(self, person: int, command: Command) -> None:
        while self.ask(command) is not None:
            self.ask(Command(move_to=MoveTo(goal=position_of(self.person(person)))))
            self.wait_until(lambda picture: False, patience_s=0.3)

    def talk(self, person: int) -> None:
        self.close_in(person, Command(talk=Talk(target_id=person)))

    @property
    def question(self) -> Question:
        self.until("a question", lambda picture: picture.questions)
        return self.picture.questions[max(self.picture.questions)]

    def choose(self, answer: str) -> None:
        self.must(Command(reply=Reply(question_number=self.question.number, answer_id=answer)))

    def kill(self, person: int) -> None:
        blow = UseSkill(skill_id=self.picture.welcome.skill_ids[0], target_id=person)
        while not any(receipt.killed.victim_id == person
                      for update in self.told for receipt in update.receipts):
            if self.ask(Command(use_skill=blow)) is not None:
                self.wait_until(lambda picture: False, patience_s=0.3)
            near = [each for each in self.picture.entities.values() if each.id == person]
            if near and self.picture.distance_to(position_of(near[0])) > 3:
                self.ask(Command(move_to=MoveTo(goal=position_of(near[0]))))

    def innkeeper(self) -> int:
        return int(self.find(lambda entity: entity.title == "Innkeeper").id)

    def take_the_case(self) -> None:
        self.go("inn")
        self.talk(self.innkeeper())
        self.choose("accept")
        self.until("the case", lambda picture: self.case.objectives)

    def search_the_crypt(self) -> None:
        self.go(*TO_THE_CRYPT)
        self.must(Command(move_to=MoveTo(goal=self.case.objectives[0].position)))
        self.until("the letter", lambda picture: self.case.clues)
        self.go(*TO_THE_INN)

    def people_of(self, objective: str) -> list[Entity]:
        ids = next(each.person_ids for each in self.case.objectives if each.name == objective)
        return [self.person(each) for each in ids]

    def named_in_the_letter(self) -> int:
        (named,) = [each for each in self.people_of("question")
                    if each.name in self.case.clues[0].text]
        return int(named.id)

    def statement_of(self, person: int, asking: str) -> str:
        known = len(self.case.statements)
        self.talk(person)
        self.choose(asking)
        self.until("the statement", lambda picture: len(self.case.statements) > known)
        return str(self.case.statements[-1].text)

    def unseen_by_the_witness(self) -> int:
        seen = self.statement_of(self.people_of("hear_witness")[0].id, "whom")
        (missing,) = [each for each in self.people_of("question") if each.name not in seen]
        return int(missing.id)

    def ending(self) -> str:
        self.until("the ending", lambda picture: self.case.ending)
        return str(self.case.ending)

    def accuse(self, suspect: int) -> str:
        self.talk(suspect)
        self.choose("accuse")
        return self.ending()
