// Checks on what an operator sends. Each throws a Rejection that says what would be right.
#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.h"

namespace yonder::admin {

struct Rejection : std::runtime_error {
  Rejection(grpc::StatusCode status_code, const std::string& explanation)
      : std::runtime_error(explanation), code(status_code) {}
  grpc::StatusCode code;
};

Rejection invalid(const std::string& explanation);

void check_text(std::string_view field, std::string_view text, std::size_t max_bytes = 200);
// For a filter, which may be empty.
std::string text_if_given(std::string_view field, const std::string& text);
// It refuses a number that is not one, too.
void check_range(std::string_view field, double value, double least, double most);
void check_name(std::string_view sort, const std::string& name,
                const std::vector<std::string>& known);
RecordId read_id(std::uint64_t id);
std::int32_t read_page_size(std::int32_t size);
// Zero for the first page.
std::int64_t read_page_token(std::string_view token);
Rejection wrong_page_token();

}  // namespace yonder::admin
