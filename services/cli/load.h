/* fracas load SCENARIO: drives a running deployment, and judges what it measures. */
#pragma once

int command_load(int argc, char **argv);
