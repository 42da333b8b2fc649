/* The commands of `fracas`. Each gets its own name as argv[0], and gives the status to exit with.
 */
#pragma once

int command_up(int argc, char **argv);
int command_discover(int argc, char **argv);
int command_copy(int argc, char **argv);
int command_verify(int argc, char **argv);
