// Lines as players get them, and the questions that wait for their answers. None of it is durable.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/state/line_definitions.h"
#include "sim/state/refs.h"

namespace yonder {

constexpr std::size_t max_open_questions = 4;  // for one player

struct HeardLine {
  RecordId player;
  RecordId speaker;  // may be none
  std::string speaker_name;
  LineRef line;
  std::string text;  // in the world's own language
  std::uint32_t variant = 0;
  LineParameters parameters;  // only those that the variant uses
  Importance importance = Importance::ordinary;
  bool cuts_in = false;       // on a line of less importance
  std::int64_t question = 0;  // the number of the one that it puts; usually zero
};

struct Question {
  HeardLine asked;
  LineParameters parameters;   // for its answers' texts
  Tick deadline = 0;           // the last tick on which a reply is taken
  std::uint32_t withheld = 0;  // a bit for each of the line's answers that is not on offer
  // Of one that a quest asks. These stay in the sector.
  std::string quest;
  std::string exchange;
  std::string stage;  // empty when the quest was not open

  bool offers(std::size_t answer) const { return (withheld >> answer & 1U) == 0; }
  std::int64_t number() const { return asked.question; }
  static void fields(auto& self, auto& field) {
    field("number", self.asked.question);
    field("player", self.asked.player);
    field("line", self.asked.line);
    field("deadline", self.deadline);
    field("withheld", self.withheld);
  }
};

enum class QuestionEnd : std::uint8_t { answered, withdrawn, timed_out, abandoned };

struct ClosedQuestion {
  RecordId player;
  std::int64_t number = 0;
  QuestionEnd end = QuestionEnd::answered;
};

struct OpenQuestions {
  std::vector<Question> all;  // oldest first
  std::int64_t last_number = 0;

  static void fields(auto& self, auto& field) {
    field("all", self.all);
    field("last_number", self.last_number);
  }
};

// A player's one channel, which each line holds while it lasts.
struct Hearing {
  struct Latest {
    LineRef line;
    std::uint32_t variant = 0;

    static void fields(auto& self, auto& field) {
      field("line", self.line);
      field("variant", self.variant);
    }
  };

  Tick free_at = 0;
  Tick important_until = 0;
  RecordId talked_to;  // whose lines are replies, and never chatter, until `reply_by`
  Tick reply_by = 0;
  std::string last_quest;      // of which they talked; the next to have something to say goes first
  std::vector<Latest> latest;  // one for each line with several variants that they have heard
  // Of the line that lasts until `free_at`. Only rulings read these, so they are not hashed.
  RecordId speaker;
  std::string line;

  static void fields(auto& self, auto& field) {
    field("free_at", self.free_at);
    field("important_until", self.important_until);
    field("talked_to", self.talked_to);
    field("reply_by", self.reply_by);
    field("last_quest", self.last_quest);
    field("latest", self.latest);
  }
};

}  // namespace yonder
