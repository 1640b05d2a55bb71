// Hints travel by NOTIFY, on one channel. The payload is "placement", which is for every shard, or
// the id of a shard that has mail.
//
// PostgreSQL lets only one transaction that notifies commit at a time, so a sector's commit never
// does.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "persistence/connection.h"
#include "persistence/registry.h"

namespace yonder {

// An SQL expression.
constexpr std::string_view hint_placement = "pg_notify('yonder', 'placement')";

void hint_all_mail(sql::Connection& connection);
// To the owner of the sector that the mail is for, or that its record is in or on its way to. The
// mail is stored by now, so a failure here is only a lost hint, and throws nothing.
void hint_mail(sql::Connection& connection, const MailRow& mail);

// Has a thread and a connection from the first `listen` on, and connects again whenever it must.
class HintListener {
 public:
  explicit HintListener(std::string settings) : settings_(std::move(settings)) {}

  void listen(ShardId shard, std::function<void(Hint)> heard);

 private:
  void run(const std::stop_token& stop);
  void hear_until_lost(int stopped);
  void pass_on(std::string_view payload);
  void hint_everything();

  std::string settings_;
  std::mutex mutex_;  // held while a listener runs
  std::map<ShardId, std::function<void(Hint)>> listeners_;
  std::jthread thread_;
};

}  // namespace yonder
