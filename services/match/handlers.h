/* The handlers of the route table in main.c, by the file that holds them. */
#pragma once

#include "server/server.h"

/* match_creation.c */
void create_match(Request *request);

/* matches.c */
void list_matches(Request *request);
void show_match(Request *request);
void show_match_setup(Request *request);

/* watching.c */
void watch_match(Request *request);
void list_directives(Request *request);

/* events.c */
void post_events(Request *request);

/* match_control.c */
void pause_match(Request *request);
void resume_match(Request *request);
void abort_match(Request *request);

/* inspection.c */
void inspect_player(Request *request);

/* replays.c */
void download_replay(Request *request);
void verify_replay(Request *request);

/* round_types.c */
void list_round_types(Request *request);

/* content.c */
void list_levels(Request *request);
void show_level(Request *request);
void create_level(Request *request);
void put_level(Request *request);
void delete_level(Request *request);
void list_kits(Request *request);
void show_kit(Request *request);
void create_kit(Request *request);
void put_kit(Request *request);
void delete_kit(Request *request);
void list_playlists(Request *request);
void show_playlist(Request *request);
void create_playlist(Request *request);
void put_playlist(Request *request);
void delete_playlist(Request *request);

/* kit_previews.c */
void preview_kit(Request *request);

/* rankings.c */
void rank_teams(Request *request);

/* rating_previews.c */
void preview_ratings(Request *request);

/* ratings.c */
void list_pools(Request *request);
void show_pool(Request *request);
void reset_pool(Request *request);
void list_pool_ratings(Request *request);
void set_rating(Request *request);
void list_rating_history(Request *request);
void show_match_ratings(Request *request);
void void_match(Request *request);

/* leaderboards.c */
void list_boards(Request *request);
void show_board(Request *request);
void list_seasons(Request *request);
void put_board(Request *request);
void delete_board(Request *request);
void delete_season(Request *request);

/* scores.c */
void list_entries(Request *request);
void show_score(Request *request);
void post_score(Request *request);
void delete_score(Request *request);

/* undelivered.c */
void list_webhooks(Request *request);
void retry_webhooks(Request *request);
void discard_webhook(Request *request);
