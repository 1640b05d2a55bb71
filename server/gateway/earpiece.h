// The lines and questions that one client is yet to be told, put into its language as they come.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "server/gateway/lexicon.h"
#include "sim/state/voice.h"
#include "yonder/v1/update.pb.h"

namespace yonder {

class Earpiece {
 public:
  Earpiece(const Lexicon& lexicon, std::size_t most_lines)
      : lexicon_(lexicon), most_lines_(most_lines) {}

  // The nearest that the content has, so call it again after a reload.
  void choose_language(const std::string& tag) {
    language_ = language_for(lexicon_.world().languages, tag);
  }

  Language language() const { return language_; }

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

  const Lexicon& lexicon_;
  Language language_ = 0;
  std::size_t most_lines_;

  std::deque<v1::Line> lines_;
  std::uint32_t lines_dropped_ = 0;
  // A sector bounds a player's open questions, and so all three of these.
  std::vector<v1::Question> untold_;
  std::vector<std::int64_t> told_;
  std::vector<ClosedQuestion> closed_;
};

}  // namespace yonder
