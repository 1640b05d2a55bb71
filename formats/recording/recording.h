// A recording: a header, and then a line of JSON for each start and each step of each sector, with
// the hash that it led to. A sector is a function of these, so they are all that a replay needs.
#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/state/inputs.h"
#include "sim/state/world.h"

namespace yonder::formats::recording {

constexpr std::int64_t format = 1;
constexpr std::size_t max_line_bytes = 512 << 20;

struct Header {
  std::string world_folder;
  std::uint64_t seed = 0;
  std::string fingerprint;  // of the content
};

struct Start {
  std::string sector;
  GameTime time;
  std::vector<Record> records;
  std::uint64_t hash = 0;
};

struct Step {
  std::string sector;
  Tick tick = 0;
  Inputs inputs;
  std::uint64_t hash = 0;
};

// Only a server that stopped in good order writes it.
struct End {
  std::int64_t lines = 0;  // before it
};

// Each ends in a newline.
std::string line_of(const Header& header);
std::string line_of(const World& world, const Start& start);
std::string line_of(const World& world, const Step& step);
std::string line_of(const End& end);

// Throws std::runtime_error, naming the file and the line, at anything that it cannot read.
class Reader {
 public:
  explicit Reader(std::string path);

  const Header& header() const { return header_; }
  // Nothing at the file's end. A last line that a crash cut short counts as the end.
  std::optional<std::variant<Start, Step, End>> next(const World& world);
  std::int64_t line() const { return line_; }

 private:
  std::optional<std::string> read_line();
  [[noreturn]] void refuse(std::string_view why) const;

  std::string path_;
  std::ifstream file_;
  std::int64_t line_ = 0;
  Header header_;
};

}  // namespace yonder::formats::recording
