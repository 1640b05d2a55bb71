#include "server/gateway/switchboard.h"

#include <fmt/core.h>

#include <utility>

namespace yonder {
namespace {

constexpr std::chrono::seconds time_to_close{5};

constexpr const char* undecodable = "a message is no yonder.v1.PlayRequest, or has broken UTF-8";
constexpr const char* server_not_ready = "this server is starting, or has no shard within reach";

// After the others the client is expected back, or the character is somebody else's or out already.
bool logs_out(Ending ending) {
  return ending == Ending::finished || ending == Ending::bad_request || ending == Ending::stalled;
}

// These share their statuses with others, and a client will want to show them as what they are.
const char* prefix_of(Ending ending) {
  switch (ending) {
    case Ending::kicked: return "kicked: ";
    case Ending::banned: return "banned: ";
    case Ending::maintenance: return "maintenance: ";
    default: return "";
  }
}

}  // namespace

Switchboard::Switchboard(std::shared_ptr<const World> world, Runtime& runtime, Lane& lane,
                         Store& store, Roster& roster, ShardLink& shards,
                         const GatewayLimits& limits)
    : lexicon_(std::move(world)),
      runtime_(runtime),
      lane_(lane),
      shards_(shards),
      limits_(limits),
      welcome_(wire::common_welcome(lexicon_, limits)),
      quotas_(limits),
      sectors_(lexicon_.world().atlas.sectors.size()),
      outbox_(shards),
      logins_(runtime, lane, store, roster, shards),
      around_{lexicon_, limits_, sectors_, connected_, runtime, outbox_} {}

// What clients do.

void Switchboard::opened(StreamId id, std::shared_ptr<Connection> connection, std::string account) {
  ++counters_.streams_opened;
  if (!admit(*connection, account)) return;
  Stream& stream = streams_[id];
  by_id_[id] = &stream;
  stream.id = id;
  stream.connection = std::move(connection);
  stream.account = std::move(account);
  stream.deadline = runtime_.now() + limits_.time_to_join;
  read_on(stream);
  counters_.open_streams = streams_.size();
  if (!std::exchange(pulsing_, true)) pulse();
}

void Switchboard::received(StreamId id, const std::string& message) {
  Stream* stream = find(id);
  if (!stream) return;
  stream->reading = false;
  ++counters_.messages_received;
  counters_.bytes_received += message.size();
  if (stream->stage == Stage::awaiting_join) {
    join(*stream, message);
  } else if (stream->session && !stream->dismissed && !stream->session->logged_out()) {
    if (!stream->session->take(message)) end(*stream, Ending::bad_request, undecodable);
    read_on(*stream);
    ++commands_since_flush_;
    flush_soon();
  }
}

void Switchboard::received_all(StreamId id) {
  Stream* stream = find(id);
  if (!stream) return;
  stream->received_all = true;
  if (stream->session)
    update_soon(*stream);
  else
    end(*stream, Ending::bad_request, "the stream was closed before its join");
}

void Switchboard::written(StreamId id) {
  if (finished_writes_.add(id)) lane_.post([this] { flush_soon(); });
}

// A stream that still has its session was not ended by us or by the client: it broke.
void Switchboard::closed(StreamId id) {
  Stream* stream = find(id);
  if (!stream) return;
  if (stream->stage != Stage::ending) ++counters_.broken;
  release(*stream, /*log_out=*/false);
  quotas_.leave(stream->account);
  finished_writes_.forget(id);
  by_id_.erase(id);
  streams_.erase(id);
}

// Stopping.

void Switchboard::log_everyone_out() {
  stopping_ = logging_everyone_out_ = true;
  for (auto& [id, stream] : streams_) {
    if (stream.session)
      stream.session->log_out();
    else
      end(stream, Ending::unavailable, server_stopping);
  }
  flush_soon();
}

void Switchboard::end_streams() {
  stopping_ = true;
  for (auto& [id, stream] : streams_) {
    if (!stream.session) {
      end(stream, Ending::unavailable, server_stopping);
    } else if (!std::exchange(stream.dismissed, true)) {
      stream.deadline = runtime_.now() + limits_.time_to_answer;
      stream.session->hold_no_more();
      update_soon(stream);
    }
  }
}

// A stream's life.

Switchboard::Stream* Switchboard::find(StreamId id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

Switchboard::Stream* Switchboard::stream_of(RecordId player) {
  const auto found = playing_.find(player);
  return found == playing_.end() ? nullptr : found->second;
}

Switchboard::Stream* Switchboard::stream_of(RecordId player, std::int64_t login) {
  Stream* stream = stream_of(player);
  return stream && stream->session->login() == login ? stream : nullptr;
}

bool Switchboard::admit(Connection& connection, const std::string& account) {
  const auto refuse = [&](Ending ending, std::string explanation) {
    counters_.count(ending);
    connection.end(ending, std::move(explanation));
    return false;
  };
  if (stopping_ || !accepting_)
    return refuse(Ending::unavailable, stopping_ ? server_stopping : server_not_ready);
  if (streams_.size() >= limits_.streams || logins_.waiting() >= limits_.streams)
    return refuse(Ending::full, fmt::format("the server is full: it takes {} streams; join later",
                                            limits_.streams));
  const std::size_t most = lexicon_.world().players.characters_per_account + limits_.spare_streams;
  if (quotas_.enter(account, most)) return true;
  return refuse(Ending::full, fmt::format("the account has {} streams open here already", most));
}

void Switchboard::join(Stream& stream, const std::string& message) {
  v1::PlayRequest request;
  if (message.size() > limits_.message_bytes) {
    end(stream, Ending::bad_request,
        fmt::format("a join may have {} bytes at most", limits_.message_bytes));
    return;
  }
  if (!request.ParseFromString(message)) {
    end(stream, Ending::bad_request, undecodable);
    return;
  }
  const v1::Join& asked = request.join();
  if (asked.character_case() == v1::Join::CHARACTER_NOT_SET) {
    end(stream, Ending::bad_request, "the first message must be a join, with a name or an id");
    return;
  }
  if (!asked.language().empty() && !is_language_tag(asked.language())) {
    end(stream, Ending::bad_request, "the language must be a tag, such as en or pt-BR");
    return;
  }
  stream.language = asked.language();
  LoginWish wish{lexicon_.shared_world(), stream.account, RecordId{asked.character_id()}};
  if (asked.character_case() == v1::Join::kName) wish.character = asked.name();
  stream.stage = Stage::logging_in;
  stream.deadline = runtime_.now() + limits_.time_to_log_in;
  const auto on_failure = [this, id = stream.id](Ending ending, const std::string& explanation) {
    // A login that the database stored without saying so may have been confirmed by now.
    Stream* failed = find(id);
    if (!failed || (failed->session && ending != Ending::banned)) return;
    if (failed->session) failed->session->log_out();
    end(*failed, ending, explanation);
  };
  stream.ticket = logins_.begin(stream.id, std::move(wish), stream.deadline, on_failure);
}

// The stream has no more to do with its character, or with the login that it asked for.
void Switchboard::release(Stream& stream, bool log_out) {
  if (stream.stage == Stage::logging_in) logins_.abandon(stream.ticket);
  flush_soon();
  if (!stream.session) return;
  if (log_out)
    stream.session->log_out();
  else
    stream.session->let_go();
  const RecordId player = stream.session->player();
  stream.session.reset();
  playing_.erase(player);
  connected_.remove(player);
  shards_.unfollow(player);
}

void Switchboard::end(Stream& stream, Ending ending, const std::string& explanation) {
  if (stream.stage == Stage::ending) return;
  counters_.count(ending);
  release(stream, logs_out(ending));
  stream.stage = Stage::ending;
  stream.deadline = runtime_.now() + time_to_close;
  send_written();
  stream.connection->end(ending, prefix_of(ending) + explanation);
}

}  // namespace yonder
