// Checks on what an operator sends. Each throws a Rejection that says what would be right.
#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/catalog.h"
#include "sim/core/ids.h"

namespace yonder::admin {

struct Rejection : std::runtime_error {
  Rejection(grpc::StatusCode status_code, const std::string& explanation)
      : std::runtime_error(explanation), code(status_code) {}
  grpc::StatusCode code;
};

// INVALID_ARGUMENT, NOT_FOUND and FAILED_PRECONDITION.
Rejection invalid(const std::string& explanation);
Rejection not_found(const std::string& explanation);
Rejection cannot(const std::string& explanation);

void check_text(std::string_view field, std::string_view text, std::size_t max_bytes = 200);
// For a filter, which may be empty.
std::string text_if_given(std::string_view field, const std::string& text);
// It refuses a number that is not one, too.
void check_range(std::string_view field, double value, double least, double most);
void check_name(std::string_view sort, const std::string& name,
                const std::vector<std::string>& known);

// None for an empty name.
template <class Definition>
Ref<Definition> ref_if_given(std::string_view sort, const std::string& name,
                             const Catalog<Definition>& catalog) {
  const Ref<Definition> ref = catalog.find(name);
  if (!ref && !name.empty()) check_name(sort, name, catalog.names());
  return ref;
}

template <class Definition>
Ref<Definition> required_ref(std::string_view sort, const std::string& name,
                             const Catalog<Definition>& catalog) {
  check_text(sort, name);
  return ref_if_given(sort, name, catalog);
}

RecordId read_id(std::uint64_t id);
std::int32_t read_page_size(std::int32_t size);
// Zero for the first page.
std::int64_t read_page_token(std::string_view token);
// For a token that is the id of the last record given. None for the first page.
RecordId read_page_id(std::string_view token, RecordType type);

}  // namespace yonder::admin
