#include "server/gateway/switchboard.h"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <utility>

namespace yonder {
namespace {

// Refusals of the gateway's own wait for a frame or a pulse, which is what slows a flood.
constexpr std::chrono::milliseconds pulse_every{100};
constexpr std::chrono::seconds time_to_close{5};

constexpr const char* server_stopping = "the server is stopping";
constexpr const char* server_not_ready = "this server is starting, or has no shard within reach";

// After the others the client is expected back, or the character is somebody else's or out already.
bool logs_out(Ending ending) {
  return ending == Ending::finished || ending == Ending::bad_request || ending == Ending::too_late;
}

// With the entries of maps in order, and not as their hashes fall.
std::string bytes_of(const v1::PlayResponse& response) {
  std::string bytes(response.ByteSizeLong(), '\0');
  google::protobuf::io::ArrayOutputStream array(bytes.data(), static_cast<int>(bytes.size()));
  google::protobuf::io::CodedOutputStream coded(&array);
  coded.SetSerializationDeterministic(true);
  response.SerializeWithCachedSizes(&coded);
  coded.Trim();
  return bytes;
}

}  // namespace

Switchboard::Switchboard(std::shared_ptr<const World> world, Runtime& runtime, Lane& lane,
                         Store& store, Roster& roster, ShardLink& shards,
                         const GatewayLimits& limits)
    : world_(std::move(world)),
      runtime_(runtime),
      lane_(lane),
      shards_(shards),
      limits_(limits),
      sectors_(world_->atlas.sectors.size()),
      outbox_(shards),
      logins_(*world_, runtime, lane, store, roster, shards),
      around_{*world_, limits_, sectors_, connected_, runtime, outbox_} {}

// What clients do.

void Switchboard::opened(StreamId id, std::shared_ptr<Connection> connection, std::string account) {
  if (stopping_ || !accepting_) {
    connection->end(Ending::unavailable, stopping_ ? server_stopping : server_not_ready);
    return;
  }
  if (streams_.size() >= limits_.streams || logins_.waiting() >= limits_.streams) {
    connection->end(Ending::full, fmt::format("the server is full: it takes {} streams; join later",
                                              limits_.streams));
    return;
  }
  Stream& stream = streams_[id];
  stream.id = id;
  stream.connection = std::move(connection);
  stream.account = std::move(account);
  stream.deadline = runtime_.now() + limits_.time_to_join;
  read_on(stream);
  open_streams_ = streams_.size();
  if (!std::exchange(pulsing_, true)) pulse();
}

void Switchboard::received(StreamId id, const std::string& message) {
  Stream* stream = find(id);
  if (!stream) return;
  stream->reading = false;
  v1::PlayRequest request;
  if (!request.ParseFromString(message)) {
    end(*stream, Ending::bad_request, "a message is no yonder.v1.PlayRequest, or has broken UTF-8");
  } else if (stream->stage == Stage::awaiting_join) {
    join(*stream, request);
  } else if (stream->session && !stream->dismissed && !stream->session->logged_out()) {
    stream->session->take(request, message.size());
    read_on(*stream);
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
  Stream* stream = find(id);
  if (!stream) return;
  stream->writing_since.reset();
  if (std::exchange(stream->update_due, false)) update_soon(*stream);
}

// A stream that still has its session was not ended by us or by the client: it broke.
void Switchboard::closed(StreamId id) {
  if (Stream* stream = find(id)) release(*stream, /*log_out=*/false);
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
  const auto found = streams_.find(id);
  return found == streams_.end() ? nullptr : &found->second;
}

Switchboard::Stream* Switchboard::stream_of(RecordId player) {
  const auto found = playing_.find(player);
  return found == playing_.end() ? nullptr : found->second;
}

Switchboard::Stream* Switchboard::stream_of(RecordId player, std::int64_t login) {
  Stream* stream = stream_of(player);
  return stream && stream->session->login() == login ? stream : nullptr;
}

void Switchboard::join(Stream& stream, const v1::PlayRequest& request) {
  const v1::Join& asked = request.join();
  if (asked.character_case() == v1::Join::CHARACTER_NOT_SET) {
    end(stream, Ending::bad_request, "the first message must be a join, with a name or an id");
    return;
  }
  if (!asked.language().empty() && !is_language_tag(asked.language())) {
    end(stream, Ending::bad_request, "the language must be a tag, such as en or pt-BR");
    return;
  }
  stream.language = language_for(world_->languages, asked.language());
  LoginWish wish{stream.account, RecordId{asked.character_id()}};
  if (asked.character_case() == v1::Join::kName) wish.character = asked.name();
  stream.stage = Stage::logging_in;
  stream.deadline = runtime_.now() + limits_.time_to_log_in;
  const auto on_failure = [this, id = stream.id](Ending ending, std::string explanation) {
    // A login that the database stored without saying so may have been confirmed by now.
    if (Stream* failed = find(id); failed && !failed->session)
      end(*failed, ending, std::move(explanation));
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

void Switchboard::end(Stream& stream, Ending ending, std::string explanation) {
  if (stream.stage == Stage::ending) return;
  release(stream, logs_out(ending));
  stream.stage = Stage::ending;
  stream.deadline = runtime_.now() + time_to_close;
  stream.connection->end(ending, std::move(explanation));
}

// Reading, writing and time.

void Switchboard::read_on(Stream& stream) {
  const bool wanted =
      stream.session ? stream.session->wants_commands() : stream.stage == Stage::awaiting_join;
  if (wanted && !stream.dismissed && !std::exchange(stream.reading, true))
    stream.connection->read();
}

void Switchboard::write(Stream& stream, const v1::PlayResponse& response) {
  stream.writing_since = runtime_.now();
  stream.connection->write(bytes_of(response));
}

void Switchboard::write_update(Stream& stream) {
  stream.update_due = false;
  stream.updated_at = runtime_.now();
  v1::Update& update = *scratch_.mutable_update();
  update.Clear();
  if (stream.session->write(update)) write(stream, scratch_);
  if (!stream.session->owes_answers()) {
    if (stream.received_all)
      end(stream, Ending::finished, {});
    else if (stream.dismissed)
      end(stream, Ending::unavailable, server_stopping);
  }
  read_on(stream);
}

void Switchboard::update_soon(Stream& stream) {
  if (std::exchange(stream.update_due, true)) return;
  updates_due_.push_back(stream.id);
  flush_soon();
}

void Switchboard::flush_soon() {
  if (!std::exchange(flush_queued_, true)) lane_.post([this] { flush(); });
}

void Switchboard::flush() {
  flush_queued_ = false;
  outbox_.submit();
  for (const StreamId id : std::exchange(updates_due_, {})) {
    Stream* stream = find(id);
    if (stream && stream->session && stream->update_due && !stream->writing_since)
      write_update(*stream);
  }
  open_streams_ = streams_.size();
  logged_in_ = outbox_.leavers() + (logging_everyone_out_ ? 0 : playing_.size());
}

void Switchboard::pulse() {
  const Instant now = runtime_.now();
  for (auto& [id, stream] : streams_) {
    enforce_deadlines(stream, now);
    if (!stream.session) continue;
    stream.session->pulse();
    if (now >= stream.updated_at + pulse_every) update_soon(stream);
  }
  logins_.expire(now);
  outbox_.expire(now);
  connected_.expire(now);
  flush_soon();
  lane_.post_at(now + pulse_every, [this] { pulse(); });
}

void Switchboard::enforce_deadlines(Stream& stream, Instant now) {
  const auto end_after = [&](Ending ending, std::string_view what, std::chrono::seconds limit) {
    end(stream, ending, fmt::format("{} within {} s", what, limit.count()));
  };
  if (stream.session) {
    if (stream.dismissed && now >= stream.deadline)
      end(stream, Ending::unavailable, server_stopping);
    else if (now >= stream.writing_since.value_or(now) + limits_.time_to_read)
      end_after(Ending::too_late, "the client read nothing", limits_.time_to_read);
    else if (now >= stream.session->adrift_since().value_or(now) + limits_.time_to_arrive)
      end_after(Ending::unavailable, "no sector took the character", limits_.time_to_arrive);
  } else if (now >= stream.deadline) {
    if (stream.stage == Stage::awaiting_join)
      end_after(Ending::too_late, "no join came", limits_.time_to_join);
    else if (stream.stage == Stage::logging_in)
      end_after(Ending::unavailable, "no sector accepted the login", limits_.time_to_log_in);
    else
      stream.connection->cut();
  }
}

}  // namespace yonder
