#include "server/admin/checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "sim/core/text.h"

namespace yonder::admin {
namespace {

constexpr std::int32_t usual_page_size = 50;
constexpr std::int32_t max_page_size = 1000;

Rejection wrong_page_token() {
  return invalid("the page token is not one that an earlier page gave");
}

}  // namespace

Rejection invalid(const std::string& explanation) {
  return {grpc::StatusCode::INVALID_ARGUMENT, explanation};
}

Rejection not_found(const std::string& explanation) {
  return {grpc::StatusCode::NOT_FOUND, explanation};
}

Rejection cannot(const std::string& explanation) {
  return {grpc::StatusCode::FAILED_PRECONDITION, explanation};
}

void check_text(std::string_view field, std::string_view text, std::size_t max_bytes) {
  if (text.empty() || text.size() > max_bytes) {
    throw invalid(fmt::format("the {} has {} bytes, and must have from 1 to {}", field, text.size(),
                              max_bytes));
  }
  if (!is_plain_text(text))
    throw invalid(fmt::format("the {} must be UTF-8 with no control characters", field));
}

std::string text_if_given(std::string_view field, const std::string& text) {
  if (!text.empty()) check_text(field, text);
  return text;
}

void check_range(std::string_view field, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw invalid(fmt::format("the {} is {}, and must be from {} to {}", field, value, least, most));
}

void check_name(std::string_view sort, const std::string& name,
                const std::vector<std::string>& known) {
  check_text(sort, name);
  if (std::ranges::find(known, name) == known.end()) {
    throw not_found(fmt::format("there is no {} '{}'{}", sort, name, suggestion(name, known)));
  }
}

RecordId read_id(std::uint64_t id) {
  if (id > std::numeric_limits<std::int64_t>::max())
    throw invalid(fmt::format("{} is too large to be an id", id));
  return {id};
}

std::int32_t read_page_size(std::int32_t size) {
  if (size < 0 || size > max_page_size)
    throw invalid(
        fmt::format("the page size is {}, and must be from 1 to {}", size, max_page_size));
  return size == 0 ? usual_page_size : size;
}

std::int64_t read_page_token(std::string_view token) {
  std::int64_t number = 0;
  if (token.empty()) return number;
  const auto [stop, error] = std::from_chars(token.begin(), token.end(), number);
  if (error != std::errc() || stop != token.end() || number < 1) throw wrong_page_token();
  return number;
}

RecordId read_page_id(std::string_view token, RecordType type) {
  const RecordId after{static_cast<std::uint64_t>(read_page_token(token))};
  if (after && after.type() != type) throw wrong_page_token();
  return after;
}

}  // namespace yonder::admin
