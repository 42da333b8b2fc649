/* The handlers that main.c routes to, by the file that holds them. */
#pragma once

#include "server/server.h"

/* modes.c */
void list_modes(Request *request);
void show_mode(Request *request);
void create_mode(Request *request);
void put_mode(Request *request);
void delete_mode(Request *request);

/* simulations.c */
void simulate(Request *request);

/* session_creation.c */
void create_session(Request *request);

/* sessions.c */
void show_session(Request *request);
void list_sessions(Request *request);
void show_session_areas(Request *request);
void pause_session(Request *request);
void resume_session(Request *request);
void end_session(Request *request);
void post_session_inputs(Request *request);
void watch_session(Request *request);

/* session_replays.c */
void download_session_replay(Request *request);
void verify_session(Request *request);

/* trainees.c */
void list_trainees(Request *request);
void show_trainee(Request *request);
void list_trainee_history(Request *request);
void export_trainee_history(Request *request);
void list_trainee_bests(Request *request);
void show_learning(Request *request);
void reset_learning(Request *request);

/* high_scores.c */
void list_score_boards(Request *request);
void list_high_scores(Request *request);

/* song_upload.c */
void upload_song(Request *request);

/* songs.c */
void list_songs(Request *request);
void show_song(Request *request);
void delete_song(Request *request);
void download_song(Request *request);
void choose_onsets(Request *request);
