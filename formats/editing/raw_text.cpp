#include "formats/editing/raw_text.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <string_view>

#include "formats/editing/tables.h"
#include "formats/text_file.h"

namespace yonder::formats {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string decoded(const std::string& bytes, const std::string& file) {
  Diagnostics diagnostics;
  return or_throw(decode_text(bytes, file, diagnostics), diagnostics);
}

// Of the raw bytes that make the next byte of the text.
std::size_t width_of_next(std::string_view raw) {
  if (raw.starts_with("\r\r\n")) return 3;
  return raw.starts_with("\r\n") ? 2 : 1;
}

}  // namespace

RawText::RawText(const std::string& bytes, std::string file)
    : file_(std::move(file)), raw_(bytes), text_(decoded(bytes, file_)) {
  if (bytes.starts_with("\xFF\xFE")) utf16_ = "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) utf16_ = "UTF-16BE";
  // With the byte order named, a mark is a character like any other.
  if (utf16_) raw_ = recode(bytes, utf16_, "UTF-8").value();
}

void RawText::apply(const std::vector<Splice>& splices) {
  std::size_t raw_at = 0;
  while (std::string_view(raw_).substr(raw_at).starts_with(byte_order_mark))
    raw_at += byte_order_mark.size();
  std::size_t text_at = 0;
  const auto advance_to = [&](std::size_t offset) {
    for (; text_at < offset; ++text_at)
      raw_at += width_of_next(std::string_view(raw_).substr(raw_at));
    return raw_at;
  };
  std::string spliced;
  std::size_t kept_from = 0;
  for (const Splice& splice : splices) {
    spliced.append(raw_, kept_from, advance_to(splice.from) - kept_from);
    spliced += absl::StrReplaceAll(splice.text, {{"\n", line_end_near(raw_at)}});
    kept_from = advance_to(splice.to);
  }
  raw_ = spliced + raw_.substr(kept_from);
  text_ = decoded(raw_, file_);
}

std::string RawText::bytes() const {
  return utf16_ ? recode(raw_, "UTF-8", utf16_).value() : raw_;
}

std::string RawText::line_end_near(std::size_t raw_at) const {
  std::size_t at = raw_.find_first_of("\r\n", raw_at);
  if (at == std::string::npos) at = raw_.find_first_of("\r\n");
  if (at == std::string::npos) return "\n";
  return raw_.substr(at, width_of_next(std::string_view(raw_).substr(at)));
}

std::size_t line_start(const std::string& text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t line_end(const std::string& text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

Splice without_lines(const std::string& text, std::size_t from, std::size_t to) {
  from = line_start(text, from);
  to = line_end(text, to);
  if (to < text.size()) return {from, to + 1};
  return {from - (from > 0), to};
}

}  // namespace yonder::formats
