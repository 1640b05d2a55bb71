// Readers report what is wrong and carry on, so that one pass finds every mistake in a world.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace yonder::formats {

struct Origin {
  std::string file;  // relative to the world's folder
  int line = 1;
};

struct Diagnostic {
  std::string file;  // relative to the world's folder
  int line = 0;      // from 1
  std::string message;
  auto operator<=>(const Diagnostic&) const = default;
};

class Diagnostics {
 public:
  // Of errors, and of warnings. A last one says that there were more.
  static constexpr std::size_t max_kept = 1000;

  // A repeat, as when a YAML anchor is read twice, is kept once.
  void error(const Origin& origin, std::string message);
  void warning(const Origin& origin, std::string message);
  void append(const Diagnostics& other);

  // Counts repeats too, so compare it before and after to learn whether a part was sound.
  std::size_t error_count() const { return error_count_; }
  bool is_full() const { return errors_.size() > max_kept; }
  // In order of file and line.
  std::vector<Diagnostic> errors() const { return {errors_.begin(), errors_.end()}; }
  std::vector<Diagnostic> warnings() const { return {warnings_.begin(), warnings_.end()}; }

 private:
  std::set<Diagnostic> errors_;
  std::set<Diagnostic> warnings_;
  std::size_t error_count_ = 0;
};

// Someone's text in quotes, fit for a message: cut short, and with control characters escaped.
std::string quote(std::string_view text);

// "kinds.yaml:12: error: ...", the form that editors follow.
std::string to_string(const Diagnostic& diagnostic, std::string_view severity);

}  // namespace yonder::formats
