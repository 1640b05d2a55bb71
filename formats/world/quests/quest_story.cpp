// What each player goes through: a quest's stages, objectives, clues, dialogue and endings.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/world/item_values.h"
#include "formats/world/parts.h"
#include "formats/world/quests/reading.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_objective_count = 1000;
constexpr std::int64_t max_quest_experience = 1'000'000'000;

// What an upshot belongs to, which settles the keys that it may have.
enum class Host : std::uint8_t { choice, objective, stage, ending };

class StoryReader {
 public:
  explicit StoryReader(QuestReading& reading)
      : reading_(reading),
        quest_(reading.quest),
        loading_(reading.loading),
        world_(loading_.world) {}

  void read_clue(Value written) {
    const std::string& name = written.node().key;
    quest_.clues[quest_.clues.find(name)].text = reading_.line("clue." + name, written, journal);
  }

  void read_ending(Value written) {
    EndingDef& ending = quest_.endings[quest_.endings.find(written.node().key)];
    const std::string path = "ending." + ending.name;
    Fields fields(written);
    ending.text = reading_.line(path, fields.required("text"), journal);
    ending.success = fields.optional("success").boolean().value_or(false);
    ending.upshot = read_upshot(fields, Host::ending, path);
  }

  void read_stage(Value written) {
    StageDef& stage = quest_.stages[quest_.stages.find(written.node().key)];
    const std::string path = "stage." + stage.name;
    Fields fields(written);
    stage.text = reading_.line(path, fields.required("text"), journal);
    for (const Value objective : fields.optional("objectives").entries()) read_objective(objective);
    stage.upshot = read_upshot(fields, Host::stage, path);
  }

  void read_exchange(Value written) {
    ExchangeDef& exchange = quest_.dialogue[quest_.dialogue.find(written.node().key)];
    Fields fields(written);
    read_opening(written, fields, exchange);
    exchange.when = reading_.condition(fields.optional("when"));
    exchange.upshot = read_upshot(fields, Host::choice, "");
    const Value choices = fields.optional("choices");
    std::vector<AnswerDef> answers;
    for (const Value entry : choices.entries()) answers.push_back(read_choice(entry, exchange));
    if (choices.is(Shape::mapping) && (answers.empty() || answers.size() > max_answers))
      choices.error(fmt::format("an exchange has from 1 to {} choices", max_answers));
    exchange.line =
        reading_.line(exchange.name, choices ? fields.required("say") : fields.optional("say"),
                      speech, fields.optional("cue"), std::move(answers));
    exchange.then = loading_.find_all(fields.optional("then"), quest_.dialogue, "exchange");
  }

 private:
  static constexpr QuestReading::Voice journal = QuestReading::Voice::journal;
  static constexpr QuestReading::Voice speech = QuestReading::Voice::speech;

  // An exchange has a line of its own, and so gives no path.
  Upshot read_upshot(Fields& fields, Host host, const std::string& path) {
    Upshot upshot;
    upshot.takes = read_stacks(loading_, fields.optional("take"));
    upshot.gives = read_stacks(loading_, fields.optional("give"));
    upshot.experience = fields.optional("experience").integer(1, max_quest_experience).value_or(0);
    if (!path.empty())
      upshot.line =
          reading_.line(path + ".say", fields.optional("say"), speech, fields.optional("cue"));
    upshot.clues = loading_.find_all(fields.optional("clue"), quest_.clues, "clue");
    upshot.uncovers = read_uncovered(fields.optional("uncover"));
    if (host == Host::ending) return upshot;

    const Value stage = fields.optional("stage");
    const Value end = fields.optional("end");
    if (stage && end) end.error("give either 'stage' or 'end'");
    upshot.stage = reading_.find(stage, quest_.stages, "stage");
    upshot.ending = reading_.find(end, quest_.endings, "ending");
    if (host != Host::stage) read_testimony(fields, upshot);
    if (host == Host::choice) upshot.begins = fields.optional("begin").boolean().value_or(false);
    return upshot;
  }

  PartRef read_uncovered(Value written) const {
    const PartRef ref = reading_.find(written, quest_.parts, "part");
    if (!ref) return ref;
    const PartDef& part = quest_.parts[ref];
    const auto is_secret = [&](RoleRef role) { return role && world_.roles[role].secrecy.secret; };
    if (!is_secret(part.role) && std::ranges::none_of(part.from, is_secret, &WeightedRole::role))
      written.error("this part neither is given a secret role nor is cast from one");
    return ref;
  }

  void read_testimony(Fields& fields, Upshot& upshot) const {
    static const std::vector<std::string> inquiries{"whereabouts", "company", "news"};
    const Value ask = fields.optional("ask");
    if (const auto at = ask.one_of("inquiry", inquiries))
      upshot.testimony = static_cast<Inquiry>(*at);
    if (ask && world_.knowledge.sectors.empty()) ask.error("this needs 'knowledge' in world.yaml");
    const bool needs_time = upshot.testimony && upshot.testimony != Inquiry::news;
    if (ask)
      upshot.testimony_about = reading_.find(
          needs_time ? fields.required("at_death_of") : fields.optional("at_death_of"),
          quest_.parts, "part");
  }

  // A mistake that gives the story away: only one of those who look alike has something to say.
  Whom read_whom(Value written) const {
    Whom whom = reading_.whom(written);
    for (const PartRef ref : quest_.parts.refs()) {
      const PartRef model = quest_.parts[ref].like;
      if (model && std::ranges::count(whom.parts, model) > 0 &&
          std::ranges::count(whom.parts, ref) == 0)
        written.warning(fmt::format("this tells {} from the decoy {}; name them both",
                                    quote(quest_.parts[model].name),
                                    quote(quest_.parts[ref].name)));
    }
    return whom;
  }

  void read_opening(Value written, Fields& fields, ExchangeDef& exchange) const {
    const Value with = fields.optional("with");
    const Value offer = fields.optional("offer");
    const Value during = fields.optional("during");
    if (with) exchange.with = read_whom(with);
    exchange.offer = offer.boolean().value_or(false);
    exchange.stages = loading_.find_all(during, quest_.stages, "stage");
    if (!with && (offer || during))
      written.error("'offer' and 'during' need 'with', to say who opens with this");
    if (exchange.offer && during) during.error("an offer comes before any stage");
    if (exchange.offer && with && !exchange.with->parts.empty() && !quest_.of_the_world)
      with.error("a player's own quest has no cast until it is begun, so a role offers it");
  }

  AnswerDef read_choice(Value written, ExchangeDef& exchange) {
    const std::string& name = written.node().key;
    ChoiceDef& choice = exchange.choices.emplace_back();
    if (written.is(Shape::scalar)) return {name, reading_.wording(written, speech)};
    Fields fields(written);
    choice.when = reading_.condition(fields.optional("when"));
    choice.upshot = read_upshot(fields, Host::choice, exchange.name + "." + name);
    choice.then = loading_.find_all(fields.optional("then"), quest_.dialogue, "exchange");
    return {name, reading_.wording(fields.required("text"), speech)};
  }

  void read_aim(Value subject, Fields& fields, ObjectiveDef& objective) const {
    const auto place = [&](Value name) {
      return reading_.find(name, world_.atlas.places, "place");
    };
    switch (objective.sort) {
      case ObjectiveDef::Sort::kill:
        if (subject.is(Shape::scalar) && !quest_.parts.find(subject.node().text) &&
            !world_.roles.find(subject.node().text) &&
            !reading_.groups.contains(subject.node().text)) {
          objective.kind = reading_.find(subject, world_.kinds, "kind");
          break;
        }
        [[fallthrough]];
      case ObjectiveDef::Sort::talk: objective.whom = read_whom(subject); break;
      case ObjectiveDef::Sort::bring:
        objective.items = read_stacks(loading_, subject);
        objective.whom = read_whom(fields.required("to"));
        return;
      case ObjectiveDef::Sort::reach: objective.place = place(subject); return;
      case ObjectiveDef::Sort::escort:
        objective.whom = read_whom(subject);
        objective.from = place(fields.required("from"));
        objective.place = place(fields.required("to"));
        objective.within_m =
            fields.optional("within").number(1, max_distance_m).value_or(objective.within_m);
        return;
    }
    objective.count = static_cast<std::int32_t>(
        objective.whom.parts.empty()
            ? fields.optional("count").integer(1, max_objective_count).value_or(1)
            : std::ssize(objective.whom.parts));
  }

  void read_objective(Value written) {
    constexpr std::array aims{"kill", "bring", "reach", "talk", "escort"};
    const Ref<ObjectiveDef> ref = quest_.objectives.find(written.node().key);
    if (!ref || quest_.objectives[ref].text) return;
    ObjectiveDef& objective = quest_.objectives[ref];
    const std::string path = "objective." + objective.name;
    Fields fields(written);
    int given = 0;
    for (std::size_t index = 0; index < aims.size(); ++index) {
      const Value subject = fields.optional(aims.at(index));
      if (!subject || ++given > 1) continue;
      objective.sort = static_cast<ObjectiveDef::Sort>(index);
      read_aim(subject, fields, objective);
    }
    if (given != 1)
      written.error(
          "an objective needs exactly one of 'kill', 'bring', 'reach', 'talk' and 'escort'");
    objective.text = reading_.line(path, fields.required("text"), journal);
    objective.optional = fields.optional("optional").boolean().value_or(false);
    objective.upshot = read_upshot(fields, Host::objective, path);
  }

  QuestReading& reading_;
  QuestDef& quest_;
  Loading& loading_;
  const World& world_;
};

std::vector<Value> section_of(Fields& fields, std::string_view key) {
  return QuestReading::bounded(fields.optional(key).entries());
}

void name_objectives(QuestDef& quest, StageRef stage, Value written) {
  for (const Value entry : written.peek("objectives").entries()) {
    if (quest.objectives.size() >= max_in_quest)
      entry.error(fmt::format("a quest has up to {} objectives", max_in_quest));
    else if (!quest.objectives.add({entry.node().key, stage}))
      entry.error("another stage has an objective of this name");
  }
}

}  // namespace

void name_story(QuestReading& reading, Fields& fields) {
  QuestDef& quest = reading.quest;
  for (const char* key : {"stages", "endings"})
    if (const Value section = fields.required(key); section && section.node().children.empty())
      section.refuse("one or more, by name");
  for (const Value entry : section_of(fields, "stages"))
    name_objectives(quest, quest.stages.add({entry.node().key}), entry);
  for (const Value entry : section_of(fields, "clues")) quest.clues.add({entry.node().key});
  for (const Value entry : section_of(fields, "dialogue")) quest.dialogue.add({entry.node().key});
  for (const Value entry : section_of(fields, "endings")) {
    const std::string& name = entry.node().key;
    quest.endings.add({name});
    if (quest.stages.find(name) || name == "abandoned" || name == "recast" || name == "carry_on" ||
        name == "fail")
      entry.error(
          "an ending cannot be called as a stage is, or 'abandoned', 'recast', 'carry_on' or "
          "'fail'");
  }
}

void read_story(QuestReading& reading, Fields& fields) {
  StoryReader reader(reading);
  for (const Value entry : section_of(fields, "stages")) reader.read_stage(entry);
  for (const Value entry : section_of(fields, "clues")) reader.read_clue(entry);
  for (const Value entry : section_of(fields, "dialogue")) reader.read_exchange(entry);
  for (const Value entry : section_of(fields, "endings")) reader.read_ending(entry);
}

}  // namespace yonder::formats
