// The gateway behind its lane: it takes each stream from its opening to its end, and hands what
// sectors say to the session that it concerns.
//
// Nothing is sent while an input is handled. One flush, queued behind all the inputs that are
// waiting, submits the commands and writes the updates that are due, a part at a time. So a
// busy gateway makes fewer updates, and neither falls behind nor keeps commands waiting.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/gateway/connection.h"
#include "server/gateway/counters.h"
#include "server/gateway/finished_writes.h"
#include "server/gateway/logins.h"
#include "server/gateway/quotas.h"
#include "server/gateway/session.h"

namespace yonder {

class Switchboard {
 public:
  Switchboard(std::shared_ptr<const World> world, Runtime& runtime, Lane& lane, Store& store,
              Roster& roster, ShardLink& shards, const GatewayLimits& limits);

  void opened(StreamId id, std::shared_ptr<Connection> connection, std::string account);
  void received(StreamId id, const std::string& message);
  void received_all(StreamId id);
  // Any thread may call this one.
  void written(StreamId id);
  void closed(StreamId id);

  void accept_streams(bool accepting) { accepting_ = accepting; }
  void log_everyone_out();
  void end_streams();
  // Any thread may read them.
  const Counters& counters() const { return counters_; }

  void publish(const Frame& frame);
  void confirm(Confirmations confirmations);
  void report(SectorRef sector, SectorCondition condition);
  void call_roll(const RollCall& roll) { connected_.take(roll, runtime_.now()); }
  void cannot_serve(const Stranger& stranger);
  void adopt(const std::shared_ptr<const World>& world);

 private:
  static constexpr const char* server_stopping = "the server is stopping";

  enum class Stage : std::uint8_t { awaiting_join, logging_in, playing, ending };

  struct Stream {
    StreamId id = 0;
    std::shared_ptr<Connection> connection;
    Stage stage = Stage::awaiting_join;
    Instant deadline;  // of the stage; while playing, only once it is dismissed
    std::uint64_t ticket = 0;
    std::string account;
    std::string language;            // as it was asked for
    std::optional<Session> session;  // while playing
    bool reading = false;
    bool read_delayed = false;
    bool received_all = false;
    bool dismissed = false;  // it ends as soon as it is owed nothing
    std::optional<Instant> writing_since;
    bool update_due = false;
    bool held_up = false;  // its turn came while it was writing
    Instant updated_at;    // when an update was last considered
  };

  struct Disagreement {
    std::string why;
    Instant deadline;
  };

  Stream* find(StreamId id);
  Stream* stream_of(RecordId player);
  Stream* stream_of(RecordId player, std::int64_t login);

  bool admit(Connection& connection, const std::string& account);
  void join(Stream& stream, const std::string& message);
  void accept(const PlayerRecord& character);
  void welcome(Stream& stream, const PlayerRecord& character);
  void turn_away(const AcceptedLogin& accepted);
  void see_off(SectorRef sector, const PlayerGone& gone);
  void pass_on_notices(const Frame& frame);
  void announce(SectorRef sector, const Announcement& announcement);
  void send_elsewhere(RecordId player, const std::string& why);
  void end_older_than(RecordId player, std::int64_t login);
  void release(Stream& stream, bool log_out);
  void end(Stream& stream, Ending ending, const std::string& explanation);

  void tell(Stream& stream, const auto&... news) {
    stream.session->note(news...);
    update_soon(stream);
  }
  void read_on(Stream& stream);
  void write(Stream& stream, std::string message);
  void send_written();
  v1::Welcome& welcome_for(const Stream& stream);
  void write_update(Stream& stream);
  void note_finished_writes();
  void update_soon(Stream& stream);
  void flush_soon();
  void flush();
  void pulse();
  void enforce_deadlines(Stream& stream, Instant now);

  Lexicon lexicon_;
  Runtime& runtime_;
  Lane& lane_;
  ShardLink& shards_;
  GatewayLimits limits_;
  v1::Welcome welcome_;  // what every stream's has in common
  Quotas quotas_;
  std::vector<MirroredSector> sectors_;
  Outbox outbox_;
  Logins logins_;
  Directory connected_;
  Surroundings around_;

  std::map<StreamId, Stream> streams_;
  absl::flat_hash_map<StreamId, Stream*> by_id_;  // the same, found more quickly
  absl::flat_hash_map<RecordId, Stream*> playing_;
  std::deque<StreamId> updates_due_;
  std::vector<std::pair<Connection*, std::string>> unsent_;  // empty between tasks
  FinishedWrites finished_writes_;
  std::size_t commands_since_flush_ = 0;
  std::map<RecordId, Disagreement> disagreements_;
  std::deque<std::uint64_t> announced_;  // the latest ids
  v1::Update update_;                    // the one that is being written, with its tail
  UpdateTail tail_{lexicon_};
  bool flush_queued_ = false;
  bool pulsing_ = false;
  bool accepting_ = false;
  bool stopping_ = false;
  bool logging_everyone_out_ = false;
  Counters counters_;
};

}  // namespace yonder
