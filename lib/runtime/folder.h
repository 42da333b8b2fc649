/* Folders that outlast a power cut. A new name is on disk only once the folder that holds it has
 * been synced, whatever was done to the file itself. Each of these sets errno when it fails. */
#pragma once

#include <stdbool.h>

/* Makes a private folder and any that are missing above it, and syncs the parent of each. */
bool folder_make(const char *path);

/* It does nothing where that cannot be done: in a folder that this user may not list, or on a file
 * system that does not sync folders. */
bool folder_sync(const char *path);
