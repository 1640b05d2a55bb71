#include "server/edge/character_service.h"

#include <absl/strings/escaping.h>
#include <spdlog/spdlog.h>

#include <random>

#include "server/accounts/admission.h"
#include "server/accounts/characters.h"
#include "server/accounts/names.h"
#include "server/edge/caller.h"
#include "server/rpc/call.h"
#include "sim/state/world.h"
#include "yonder/v1/character_service.grpc.pb.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;
using accounts::Denial;
using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;
using Deletion = rpc::Call<v1::DeleteCharacterResponse>;

constexpr auto longest_wait_for_deletion = 30s;
constexpr auto look_for_deletion_every = 50ms;

// Each task has a copy, since it may outlive the service.
struct Backend {
  std::shared_ptr<const World> world;  // as it was when the call came
  Database database;
  Runtime& runtime;
  std::shared_ptr<Lane> lane = runtime.make_lane(LaneKind::blocking);
};

grpc::StatusCode code_of(Denial::Cause cause) {
  switch (cause) {
    case Denial::Cause::not_found: return grpc::StatusCode::NOT_FOUND;
    case Denial::Cause::name_taken: return grpc::StatusCode::ALREADY_EXISTS;
    case Denial::Cause::banned: return grpc::StatusCode::PERMISSION_DENIED;
    case Denial::Cause::maintenance:
    case Denial::Cause::account_full: return grpc::StatusCode::FAILED_PRECONDITION;
    case Denial::Cause::invalid: break;
  }
  return grpc::StatusCode::INVALID_ARGUMENT;
}

// Runs `step` unless the call has ended. Players are not told what the database said.
void attempt(auto& call, const auto& step) {
  try {
    if (!call.ended()) step();
  } catch (const Denial& denial) {
    call.fail(code_of(denial.cause), denial.what());
  } catch (const StoreUnavailable& error) {
    spdlog::warn("a call about characters failed: {}", error.what());
    call.fail(grpc::StatusCode::UNAVAILABLE,
              "the database is away; list the characters later to see what took effect");
  } catch (const std::exception& error) {
    spdlog::error("a call about characters failed: {}", error.what());
    call.fail(grpc::StatusCode::INTERNAL, "the database refused; the server's log says why");
  }
}

void write(const CharacterEntry& entry, v1::Character& out) {
  out.set_id(entry.id.value);
  out.set_name(entry.name);
  out.set_kind(entry.kind);
  absl::Base64Unescape(entry.looks, out.mutable_looks());
  out.set_level(entry.level);
  out.set_map(entry.map);
  out.set_online(entry.online);
}

v1::GetCreationOptionsResponse options_of(const World& world) {
  v1::GetCreationOptionsResponse options;
  for (const KindRef kind : world.players.kinds) options.add_kinds(world.kinds[kind].name);
  for (const StartDef& start : world.players.starts) options.add_starts(start.name);
  options.set_characters_per_account(world.players.characters_per_account);
  options.set_name_bytes(accounts::max_name_bytes);
  options.set_looks_bytes(accounts::max_looks_bytes);
  return options;
}

// Returns the id of the act that will answer it.
RecordId order_deletion(const Backend& backend, RecordId character) {
  std::random_device entropy;
  const RecordId act =
      RecordId::from_hash(RecordType::act, std::uniform_int_distribution<std::uint64_t>()(entropy));
  const Mail order{.to_record = character, .message = DeletionOrder{act}};
  if (!backend.database.store->send(encode(*backend.world, order)))
    throw StoreRefused("a character that was just found does not exist");
  return act;
}

void await_deletion(const Backend& backend, const std::shared_ptr<Deletion>& call, RecordId act,
                    Instant deadline) {
  const std::optional<Act> answer = backend.database.archive->find_act(act);
  const Instant now = backend.runtime.now();
  if (answer && answer->done) {
    call->succeed(v1::DeleteCharacterResponse());
  } else if (answer) {
    call->fail(grpc::StatusCode::FAILED_PRECONDITION, answer->refusal);
  } else if (now >= deadline) {
    call->fail(grpc::StatusCode::DEADLINE_EXCEEDED,
               "the character's sector has not answered yet; the order still stands");
  } else {
    backend.lane->post_at(now + look_for_deletion_every, [=] {
      attempt(*call, [&] { await_deletion(backend, call, act, deadline); });
    });
  }
}

class CharacterService : public v1::CharacterService::CallbackService {
 public:
  CharacterService(const CurrentWorld& world, Backend backend, const security::Guard& guard)
      : world_(world), backend_(std::move(backend)), guard_(guard) {}

  Reactor* GetCreationOptions(Context* context, const v1::GetCreationOptionsRequest*,
                              v1::GetCreationOptionsResponse* response) override {
    return run(*context, response, [](const Backend& backend, const auto&, const auto& call) {
      call->succeed(options_of(*backend.world));
    });
  }

  Reactor* ListCharacters(Context* context, const v1::ListCharactersRequest*,
                          v1::ListCharactersResponse* response) override {
    return run(*context, response,
               [](const Backend& backend, const std::string& account, const auto& call) {
                 v1::ListCharactersResponse list;
                 for (const CharacterEntry& entry : backend.database.roster->characters_of(account))
                   write(entry, *list.add_characters());
                 call->succeed(std::move(list));
               });
  }

  Reactor* CreateCharacter(Context* context, const v1::CreateCharacterRequest* request,
                           v1::CreateCharacterResponse* response) override {
    const accounts::Wish wish{request->name(), request->kind(), request->start(), request->looks()};
    return run(*context, response,
               [wish](const Backend& backend, const std::string& account, const auto& call) {
                 v1::CreateCharacterResponse created;
                 write(create_character(*backend.world, *backend.database.roster, account, wish),
                       *created.mutable_character());
                 call->succeed(std::move(created));
               });
  }

  Reactor* DeleteCharacter(Context* context, const v1::DeleteCharacterRequest* request,
                           v1::DeleteCharacterResponse* response) override {
    // Short of the caller's deadline, so that the caller hears that the order stands.
    const Instant::duration time_left = context->deadline() - std::chrono::system_clock::now();
    const Instant deadline =
        backend_.runtime.now() +
        std::min<Instant::duration>(time_left / 4 * 3, longest_wait_for_deletion);
    const RecordId id{request->character_id()};
    return run(
        *context, response,
        [id, deadline](const Backend& backend, const std::string& account, const auto& call) {
          accounts::check_not_banned(*backend.database.roster, account);
          accounts::own_character(*backend.database.roster, account, id);
          await_deletion(backend, call, order_deletion(backend, id), deadline);
        });
  }

 private:
  template <class Response>
  Reactor* run(const Context& context, Response* response, auto work) {
    const auto call = rpc::Call<Response>::begin(response, calls_);
    const Caller caller = caller_of(context, guard_);
    if (!caller.status.ok()) call->fail(caller.status.error_code(), caller.status.error_message());
    if (!call->ended()) {
      Backend backend = backend_;
      backend.world = world_.get();
      backend_.lane->post([backend, account = caller.account, call, work = std::move(work)] {
        attempt(*call, [&] { work(backend, account, call); });
      });
    }
    return call.get();
  }

  const CurrentWorld& world_;
  Backend backend_;
  const security::Guard& guard_;
  rpc::CallCount calls_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace

std::unique_ptr<grpc::Service> make_character_service(const CurrentWorld& world,
                                                      const Database& database, Runtime& runtime,
                                                      const security::Guard& guard) {
  return std::make_unique<CharacterService>(
      world, Backend{.database = database, .runtime = runtime}, guard);
}

}  // namespace yonder
