// A file's text as parsers see it, which can be changed without touching any other of its bytes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace yonder::formats {

// Puts `text` in place of the bytes from `from` up to `to`.
struct Splice {
  std::size_t from = 0;
  std::size_t to = 0;
  std::string text;
};

class RawText {
 public:
  // Throws a BadTable for what decode_text refuses.
  RawText(const std::string& bytes, std::string file);

  // UTF-8, with "\n" line ends and no byte-order mark.
  const std::string& text() const { return text_; }
  const std::string& file() const { return file_; }
  // They count in `text`, are in order, and do not overlap. A new line ends as its neighbour does.
  void apply(const std::vector<Splice>& splices);
  // In the encoding that it came in.
  std::string bytes() const;

 private:
  std::string line_end_near(std::size_t raw_at) const;

  std::string file_;
  const char* utf16_ = nullptr;  // which one; null for UTF-8
  std::string raw_;              // as UTF-8, with its marks and line ends
  std::string text_;
};

// The start of the line that `at` is in, and the place of its "\n" or of the text's end.
std::size_t line_start(const std::string& text, std::size_t at);
std::size_t line_end(const std::string& text, std::size_t at);
// Takes away the whole lines from the one with `from` to the one with `to`, and one line end.
Splice without_lines(const std::string& text, std::size_t from, std::size_t to);

}  // namespace yonder::formats
