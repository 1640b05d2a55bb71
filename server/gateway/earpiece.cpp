#include "server/gateway/earpiece.h"

#include <algorithm>
#include <utility>

#include "server/link/link.h"

namespace yonder {
namespace {

// Of a line from a shard whose content words it otherwise.
constexpr std::uint32_t unknown_line_ms = 3000;

v1::Importance importance_of(Importance importance) {
  switch (importance) {
    case Importance::chatter: return v1::IMPORTANCE_CHATTER;
    case Importance::ordinary: return v1::IMPORTANCE_ORDINARY;
    case Importance::important: return v1::IMPORTANCE_IMPORTANT;
  }
  return v1::IMPORTANCE_UNSPECIFIED;
}

v1::QuestionEnd end_of(QuestionEnd end) {
  switch (end) {
    case QuestionEnd::answered: return v1::QUESTION_END_ANSWERED;
    case QuestionEnd::withdrawn: return v1::QUESTION_END_WITHDRAWN;
    case QuestionEnd::timed_out: return v1::QUESTION_END_TIMED_OUT;
    case QuestionEnd::abandoned: return v1::QUESTION_END_ABANDONED;
  }
  return v1::QUESTION_END_UNSPECIFIED;
}

}  // namespace

void Earpiece::note(const HeardLine& line) {
  write(line, lines_.emplace_back());
  if (lines_.size() <= most_lines_) return;
  // The oldest of those that matter least.
  lines_.erase(std::ranges::min_element(lines_, {}, &v1::Line::importance));
  ++lines_dropped_;
}

void Earpiece::note(const Question& question) {
  if (std::ranges::count(told_, question.number()) == 0 &&
      std::ranges::count(untold_, question.number(), &v1::Question::number) == 0)
    write(question, untold_.emplace_back());
}

void Earpiece::note(const ClosedQuestion& closed) {
  std::erase_if(untold_, [&](const v1::Question& it) { return it.number() == closed.number; });
  if (std::erase(told_, closed.number) > 0) closed_.push_back(closed);
}

void Earpiece::abandon_questions() {
  untold_.clear();
  for (const std::int64_t number : std::exchange(told_, {}))
    closed_.push_back({.number = number, .end = QuestionEnd::abandoned});
}

bool Earpiece::write(v1::Update& update) {
  for (v1::Line& line : lines_) *update.add_lines() = std::move(line);
  lines_.clear();
  update.set_events_dropped(update.events_dropped() + std::exchange(lines_dropped_, 0));
  for (v1::Question& question : untold_) {
    told_.push_back(question.number());
    *update.add_questions() = std::move(question);
  }
  untold_.clear();
  for (const ClosedQuestion& closed : closed_) {
    v1::QuestionClosed& out = *update.add_closed_questions();
    out.set_number(closed.number);
    out.set_end(end_of(closed.end));
  }
  closed_.clear();
  return !update.lines().empty() || !update.questions().empty() ||
         !update.closed_questions().empty();
}

void Earpiece::write(const HeardLine& line, v1::Line& out) const {
  const World& world = lexicon_.world();
  out.set_speaker_id(line.speaker.value);
  out.set_speaker_name(line.speaker_name);
  // A quest's line has no id, by which a guide could tell two of the same words apart.
  if (!line.line || !world.lines[line.line].of_a_quest) out.set_line_id(lexicon_.id_of(line.line));
  for (const auto& [name, value] : line.parameters) (*out.mutable_parameters())[name] = value;
  out.set_importance(importance_of(line.importance));
  out.set_cuts_in(line.cuts_in);
  out.set_question_number(line.question);
  if (!line.line || line.variant == unknown_variant) {
    out.set_text(line.text);
    out.set_language(world.languages[0]);
    out.set_duration_ms(unknown_line_ms);
    return;
  }
  const LineVariant& variant = world.lines[line.line].variants[line.variant];
  const Language language = variant.wording.nearest(language_);
  out.set_text(language == 0 ? line.text : variant.wording.fill_in(language, line.parameters));
  out.set_language(world.languages[language]);
  out.set_cue(variant.cue);
  out.set_duration_ms(static_cast<std::uint32_t>(variant.duration_ticks * 1000 / ticks_per_second));
}

void Earpiece::write(const Question& question, v1::Question& out) const {
  out.set_number(question.number());
  write(question.asked, *out.mutable_line());
  for (std::size_t index = 0;
       const AnswerDef& answer : lexicon_.world().lines[question.asked.line].answers) {
    if (!question.offers(index++)) continue;
    v1::Answer& added = *out.add_answers();
    added.set_id(answer.name);
    added.set_text(answer.wording.fill_in(language_, question.parameters));
  }
  out.set_deadline_tick(question.deadline);
}

}  // namespace yonder
