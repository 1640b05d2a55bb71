#include "sim/verbs/speaking.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/core/hash.h"
#include "sim/core/text.h"
#include "sim/far/hearing.h"
#include "sim/verbs/quests/dialogue.h"

namespace yonder::verbs {
namespace {

// In doubles, since a float's square is good only to a few millimetres at tens of kilometres.
bool is_within(Location one, Location other, double radius_m) {
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double apart = double{one.position[axis]} - double{other.position[axis]};
    squared += apart * apart;
  }
  return one.map == other.map && squared <= radius_m * radius_m;
}

bool can_answer(const SectorState& state, const Body* body) {
  return body && far::can_hear(state, *body) && body->alive();
}

// Each life of each sector counts from a point of its own, so that a reply which is delayed by a
// gate or a crash meets no other question. Every client holds the numbers exactly.
std::int64_t next_number(SectorState& state) {
  const Moment& now = state.now;
  std::int64_t& last = state.questions.last_number;
  if (last == 0)
    last = static_cast<std::int64_t>(hash_of(now.seed, now.sector.index, now.time.ms) >> 16);
  return ++last;
}

std::vector<Question>::iterator find_question(SectorState& state, std::int64_t number) {
  return std::ranges::find(state.questions.all, number, &Question::number);
}

void announce_end(SectorState& state, const Question& question, QuestionEnd end,
                  const std::string& answer = {}) {
  state.frame.closed_questions.push_back({question.asked.player, question.number(), end});
  if (end != QuestionEnd::withdrawn && question.quest.empty())
    state.events.replied.push_back({question.number(), answer});
}

}  // namespace

void check_parameters(const LineDef& line, const LineParameters& parameters) {
  for (const std::string& name : line.parameters) {
    const auto value = parameters.find(name);
    if (value == parameters.end())
      throw std::invalid_argument(fmt::format("line '{}' needs a value for '{}'", line.name, name));
    if (value->second.size() > max_datum_bytes || !is_plain_text(value->second)) {
      throw std::invalid_argument(
          fmt::format("line '{}' needs plain text of up to {} bytes for '{}'", line.name,
                      max_datum_bytes, name));
    }
  }
}

Reception say(SectorState& state, const Body& speaker, const Speech& speech) {
  Reception reception;
  const auto tell = [&](Body& listener) {
    if (!far::can_hear(state, listener)) return;
    const Hearing& hearing = listener.attendance.hearing;
    const bool awaited = hearing.talked_to == speaker.id && state.now.tick <= hearing.reply_by;
    if (far::hear(state, listener, {speech.line, speech.parameters, &speaker, awaited}))
      ++reception.heard;
    else
      ++reception.suppressed;
  };
  const Audience& audience = speech.audience;
  if (audience.reach == Audience::Reach::player) {
    if (Body* listener = state.bodies.find(audience.player)) tell(*listener);
    return reception;
  }
  // Not by cells, of which a wide radius covers far more than there are players.
  for (Body& body : state.bodies.players()) {
    if (audience.reach == Audience::Reach::sector ||
        is_within(body.location, speaker.location, audience.radius_m))
      tell(body);
  }
  return reception;
}

std::int64_t ask(SectorState& state, const Body& speaker, const Speech& speech, Tick deadline) {
  const LineDef& line = state.now.world.lines[speech.line];
  Body* listener = state.bodies.find(speech.audience.player);
  if (speech.audience.reach != Audience::Reach::player || line.answers.empty() ||
      !can_answer(state, listener))
    return 0;
  const auto open = std::ranges::count(state.questions.all, listener->id,
                                       [](const Question& it) { return it.asked.player; });
  if (static_cast<std::size_t>(open) >= max_open_questions) return 0;

  HeardLine& heard =
      *far::hear(state, *listener, {speech.line, speech.parameters, &speaker, /*awaited=*/true});
  heard.question = next_number(state);
  state.questions.all.push_back({heard, speech.parameters, deadline, speech.withheld});
  state.frame.questions.push_back(state.questions.all.back());
  return heard.question;
}

void withdraw(SectorState& state, std::int64_t question) {
  const auto found = find_question(state, question);
  if (found == state.questions.all.end()) return;
  announce_end(state, *found, QuestionEnd::withdrawn);
  state.questions.all.erase(found);
}

Answer perform(SectorState& state, Body& body, const command::Reply& order) {
  const auto question = find_question(state, order.question);
  if (question == state.questions.all.end() || question->asked.player != body.id ||
      state.now.tick > question->deadline)
    return {Refusal::no_question};
  if (!body.alive()) return {Refusal::dead};
  const std::vector<AnswerDef>& answers = state.now.world.lines[question->asked.line].answers;
  std::string choices;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    if (!question->offers(index)) continue;
    choices += (choices.empty() ? "" : ", ") + answers[index].name;
    if (answers[index].name != order.answer) continue;
    const Question answered = std::move(*question);
    state.questions.all.erase(question);
    announce_end(state, answered, QuestionEnd::answered, order.answer);
    return answered.quest.empty() ? Answer{} : choose(state, body, answered, index);
  }
  return {Refusal::unknown_answer, "the question's answers are " + choices};
}

void repeat_questions(SectorState& state, RecordId player) {
  for (const Question& question : state.questions.all)
    if (question.asked.player == player) state.frame.questions.push_back(question);
}

void look_after_questions(SectorState& state) {
  std::erase_if(state.questions.all, [&](const Question& question) {
    const bool attended = can_answer(state, state.bodies.find(question.asked.player));
    if (attended && state.now.tick < question.deadline) return false;
    announce_end(state, question, attended ? QuestionEnd::timed_out : QuestionEnd::abandoned);
    return true;
  });
}

}  // namespace yonder::verbs
