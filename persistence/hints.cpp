#include "persistence/hints.h"

#include <libpq-fe.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "persistence/watchdog.h"

namespace yonder {
namespace {

constexpr int reconnect_after_ms = 250;

// This one connection goes to libpq: libpqxx 6 would connect again unseen, and miss hints.
using Listening = std::unique_ptr<PGconn, decltype(&PQfinish)>;

bool begin_to_listen(PGconn* connection) {
  if (PQstatus(connection) != CONNECTION_OK) return false;
  PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
  try {
    sql::Watchdog watchdog(PQsocket(connection));
    watchdog.arm(sql::short_patience);
    const std::unique_ptr<PGresult, decltype(&PQclear)> answer(PQexec(connection, "LISTEN yonder"),
                                                               PQclear);
    return PQresultStatus(answer.get()) == PGRES_COMMAND_OK;
  } catch (const StoreUnavailable&) {
    return false;
  }
}

}  // namespace

void hint_all_mail(sql::Connection& connection) {
  connection.run(R"(
    WITH wanted AS MATERIALIZED (SELECT DISTINCT sector FROM deliveries)
    SELECT pg_notify('yonder', owner::text)
    FROM wanted JOIN sectors ON name = sector WHERE owner IS NOT NULL GROUP BY owner)");
}

void hint_mail(sql::Connection& connection, const MailRow& mail) {
  try {
    connection.run(R"(
      SELECT pg_notify('yonder', owner::text) FROM sectors
      WHERE name = coalesce(nullif($1, ''), (SELECT sector FROM records WHERE id = $2))
        AND owner IS NOT NULL)",
                   {mail.to_sector, mail.to_record});
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): shards also look for mail
  }
}

void HintListener::listen(ShardId shard, std::function<void(Hint)> heard) {
  const std::scoped_lock lock(mutex_);
  if (!heard) {
    listeners_.erase(shard);
    return;
  }
  listeners_[shard] = std::move(heard);
  if (!thread_.joinable())
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void HintListener::run(const std::stop_token& stop) {
  pollfd stopped{.fd = eventfd(0, EFD_CLOEXEC), .events = POLLIN};
  if (stopped.fd < 0) return;  // shards do without hints
  {
    const std::stop_callback wake(stop, [socket = stopped.fd] { eventfd_write(socket, 1); });
    while (!stop.stop_requested()) {
      hear_until_lost(stopped.fd);
      poll(&stopped, 1, reconnect_after_ms);
    }
  }
  close(stopped.fd);
}

void HintListener::hear_until_lost(int stopped) {
  const Listening connection(
      PQconnectdb(sql::with_patience(settings_, sql::short_patience).c_str()), PQfinish);
  if (!begin_to_listen(connection.get())) return;
  hint_everything();  // in place of whatever was missed

  std::array<pollfd, 2> sockets{
      {{.fd = PQsocket(connection.get()), .events = POLLIN}, {.fd = stopped, .events = POLLIN}}};
  while (sockets[1].revents == 0 && PQconsumeInput(connection.get()) == 1) {
    while (PGnotify* notice = PQnotifies(connection.get())) {
      pass_on(notice->extra);
      PQfreemem(notice);
    }
    poll(sockets.data(), sockets.size(), -1);
  }
}

void HintListener::pass_on(std::string_view payload) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [shard, heard] : listeners_) {
    if (payload == "placement") heard(Hint::placement);
    if (payload == std::to_string(shard)) heard(Hint::mail);
  }
}

void HintListener::hint_everything() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [shard, heard] : listeners_) {
    heard(Hint::placement);
    heard(Hint::mail);
  }
}

}  // namespace yonder
