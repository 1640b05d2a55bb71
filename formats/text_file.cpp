#include "formats/text_file.h"

#include <absl/strings/str_replace.h>
#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <fstream>
#include <string_view>

#include "sim/core/text.h"

namespace yonder::formats {
namespace {

// The first line that is not UTF-8, or that holds a control character other than a tab.
std::optional<int> first_unreadable_line(std::string_view text) {
  int line = 1;
  while (!text.empty()) {
    const std::size_t end =
        std::ranges::find_if(text, [](char letter) { return letter == '\t' || letter == '\n'; }) -
        text.begin();
    if (!is_plain_text(text.substr(0, end))) return line;
    if (end < text.size() && text[end] == '\n') ++line;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return std::nullopt;
}

// Any parser would refuse these, in words that say nothing of the cause.
bool was_left_by_git(std::string_view text, const std::string& file, Diagnostics& diagnostics) {
  if (text.starts_with("version https://git-lfs.")) {
    diagnostics.error({file}, "this is a pointer of Git LFS, and not the file; run 'git lfs pull'");
    return true;
  }
  const std::size_t mark = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
  if (mark == std::string_view::npos) return false;
  diagnostics.error(
      {file, static_cast<int>(std::ranges::count(text.substr(0, mark + 1), '\n')) + 1},
      "a merge left a conflict here; resolve it");
  return true;
}

}  // namespace

std::optional<std::string> recode(std::string bytes, const std::string& from,
                                  const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  // Three bytes of UTF-8 for one of a code page is the most that any of these grows.
  std::string text(bytes.size() * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  // Some hold the last letter back, in case an accent follows.
  iconv(converter, nullptr, nullptr, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

std::optional<std::string> decode_text(std::string bytes, const std::string& file,
                                       Diagnostics& diagnostics, std::string_view remedy) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::optional<std::string> text = recode(std::move(bytes), "UTF-16", "UTF-8");
    if (!text) {
      diagnostics.error({file}, "the file starts as UTF-16 but is not; save it as UTF-8");
      return std::nullopt;
    }
    bytes = std::move(*text);
  }
  std::size_t marked = 0;
  while (bytes.compare(marked, 3, "\xEF\xBB\xBF") == 0) marked += 3;
  bytes.erase(0, marked);
  if (bytes.find('\r') != std::string::npos)
    bytes = absl::StrReplaceAll(bytes, {{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}});
  if (const std::optional<int> line = first_unreadable_line(bytes)) {
    diagnostics.error({file, *line},
                      fmt::format("this line is not UTF-8 text, or holds a control character; save "
                                  "the file as plain text in the UTF-8 encoding{}",
                                  remedy));
    return std::nullopt;
  }
  if (was_left_by_git(bytes, file, diagnostics)) return std::nullopt;
  return bytes;
}

std::optional<std::string> read_text_file(const std::filesystem::path& folder,
                                          const std::string& file, std::size_t max_bytes,
                                          Diagnostics& diagnostics) {
  std::optional<std::string> bytes = read_bytes(folder, file, max_bytes, diagnostics);
  return bytes ? decode_text(std::move(*bytes), file, diagnostics) : std::nullopt;
}

std::optional<std::string> read_bytes(const std::filesystem::path& folder, const std::string& file,
                                      std::size_t max_bytes, Diagnostics& diagnostics) {
  const auto fail = [&](const std::string& cause) {
    diagnostics.error({file}, "cannot read the file: " + cause);
    return std::nullopt;
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(folder / file, error);
  if (error) return fail(error.message());
  if (size > max_bytes) return fail(fmt::format("it has {} bytes, of {} at most", size, max_bytes));

  std::string bytes(size, '\0');
  std::ifstream stream(folder / file, std::ios::binary);
  if (!stream) return fail(std::generic_category().message(errno));
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) return fail("it ended early");
  return bytes;
}

}  // namespace yonder::formats
