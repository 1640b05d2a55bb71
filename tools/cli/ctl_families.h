// The families of `yonder ctl`, each in the file of its name.
#pragma once

namespace yonder::cli::ctl {

class Commands;

void add_audit_log_commands(Commands& commands);
void add_brain_commands(Commands& commands);
void add_cluster_commands(Commands& commands);
void add_content_commands(Commands& commands);
void add_day_commands(Commands& commands);
void add_debug_commands(Commands& commands);
void add_editor_commands(Commands& commands);
void add_entity_commands(Commands& commands);
void add_history_commands(Commands& commands);
void add_inspect_commands(Commands& commands);
void add_item_commands(Commands& commands);
void add_login_commands(Commands& commands);
void add_order_commands(Commands& commands);
void add_player_commands(Commands& commands);
void add_quest_commands(Commands& commands);
void add_role_commands(Commands& commands);
void add_scenario_commands(Commands& commands);
void add_society_commands(Commands& commands);
void add_tactics_commands(Commands& commands);
void add_watch_commands(Commands& commands);
void add_world_commands(Commands& commands);

}  // namespace yonder::cli::ctl
