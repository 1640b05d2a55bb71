// The two databases that keep one contract, each with a clock that moves only when it is told to.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "persistence/database.h"

namespace yonder::test {

// What no interface shows. An id stands without its type.
struct StoredContents {
  std::vector<std::string> records;    // such as "2 wood arriving", in order of id
  std::vector<std::string> parked;     // the reasons
  std::vector<std::string> history;    // such as "deaths 1" and "acts 2 done"
  std::vector<std::string> transfers;  // the items, in the order stored
  std::int64_t mail = 0;
};

class ContractBackend {
 public:
  virtual ~ContractBackend() = default;

  // It has no archive in memory.
  virtual Database database() = 0;
  virtual void pass(std::chrono::milliseconds time) = 0;
  // Returns once every hint so far has been heard.
  virtual void await_hints() = 0;
  virtual StoredContents contents() = 0;
};

enum class Engine : std::uint8_t { postgres, memory };

std::unique_ptr<ContractBackend> make_backend(Engine engine);

}  // namespace yonder::test
