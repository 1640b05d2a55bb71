// The lines and questions that one client is yet to be told, put into its language as they leave.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "sim/state/voice.h"
#include "sim/state/world.h"
#include "yonder/v1/update.pb.h"

namespace yonder {

class Earpiece {
 public:
  Earpiece(const World& world, Language language, std::size_t most_lines)
      : world_(world), language_(language), most_lines_(most_lines) {}

  void note(const HeardLine& line);
  // A sector repeats its open questions, and the client is told each once.
  void note(const Question& question);
  void note(const ClosedQuestion& closed);
  // For a sector that is left or lost, and may never say so.
  void abandon_questions();

  // Says whether there was any.
  bool write(v1::Update& update);

 private:
  void write(const HeardLine& line, v1::Line& out) const;
  void write(const Question& question, v1::Question& out) const;

  const World& world_;
  Language language_;
  std::size_t most_lines_;

  std::deque<HeardLine> lines_;
  std::uint32_t lines_dropped_ = 0;
  // A sector bounds a player's open questions, and so all three of these.
  std::vector<Question> untold_;
  std::vector<std::int64_t> told_;
  std::vector<ClosedQuestion> closed_;
};

}  // namespace yonder
