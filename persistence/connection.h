// The one door to libpqxx. Values travel as parameters, never as part of a statement's text, and
// every failure comes out as StoreUnavailable or StoreRefused.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"

namespace yonder::sql {

// A parameter or an answer, as PostgreSQL writes it. Null reads as empty text, and as zero.
class Value {
 public:
  Value(std::string text) : text_(std::move(text)) {}
  Value(std::int64_t number) : text_(std::to_string(number)) {}
  Value(RecordId id) : Value(static_cast<std::int64_t>(id.value)) {}
  Value(GameTime time) : Value(time.ms) {}

  const std::string& text() const { return text_; }
  std::int64_t number() const { return text_.empty() ? 0 : std::stoll(text_); }
  RecordId id() const { return {static_cast<std::uint64_t>(number())}; }
  GameTime time() const { return {number()}; }
  bool flag() const { return text_ == "t"; }

 private:
  std::string text_;
};

using Values = std::vector<Value>;
using Table = std::vector<Values>;

// Turns a URL, or libpq's `key=value` form, into settings for a Connection, with timeouts wherever
// it names none. Its errors quote nothing of the URL, which may hold a password.
std::string connection_settings(const std::string& url, const std::string& application_name);

bool accepts_connections(const std::string& url);

class Connection {
 public:
  explicit Connection(const std::string& settings);
  ~Connection();

  // One statement, prepared on first use. Outside a Transaction it commits by itself.
  Table run(std::string_view statement, const Values& parameters = {});
  // Any number of statements, and the last one's answer.
  Table run_script(std::string_view script);
  // Whether the server has hung up, as far as can be told without asking it.
  bool lost() const;

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

// Rolls back unless it was committed.
class Transaction {
 public:
  explicit Transaction(Connection& connection, std::string_view mode = "");
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Connection& connection_;
  bool open_ = true;
};

}  // namespace yonder::sql
