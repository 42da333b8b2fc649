#include "content/audio_format.h"

#include "content/audio_parts.h"

enum {
    OGG_FIRST_PACKET = 28
};

static bool is_text(Bytes file)
{
    for (size_t i = 0; i < file.size && i < BYTES_TO_SEARCH; i++) {
        if (file.data[i] < '\t') {
            return has_at(file, 0, "\xFF\xFE") || has_at(file, 0, "\xFE\xFF");
        }
    }
    return true;
}

/* NULL for none that is known. Some of these may hold MP3 frames. */
static const char *name_other(Bytes file)
{
    static const struct {
        size_t offset;
        const char *signature;
        const char *description;
    } others[] = {
        {4, "ftypM4A", "AAC audio in an M4A file"},
        {4, "ftyp", "an MP4 or QuickTime file, which holds video or AAC audio"},
        {0, "\x1A\x45\xDF\xA3", "a WebM or Matroska file"},
        {8, "AVI ", "an AVI video"},
        {8, "AIF", "AIFF audio"},
        {0, "\x30\x26\xB2\x75", "a Windows Media file"},
        {0, "MThd", "a MIDI score"},
        {OGG_FIRST_PACKET, "OpusHead", "Opus audio"},
        {OGG_FIRST_PACKET, "\x80theora",
         "an Ogg video, or audio whose cover is stored as video, which ffmpeg -vn leaves out"},
        {0, "OggS", "an Ogg file that is damaged or is not Vorbis audio"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (has_at(file, others[i].offset, others[i].signature)) {
            return others[i].description;
        }
    }
    if (mpeg_layer_code(file) == 0) {
        return "AAC audio";
    }
    if (has_at(file, 0, "--") && has_near_start(file, "form-data")) {
        return "a form round a file, where the file itself should be the body";
    }
    return NULL;
}

static void refuse(Bytes file, Bytes content, Fault *fault)
{
    const char *description = name_other(content);
    if (!description && content.size < file.size) {
        fault_set(fault, "",
                  "The file has the tags of an MP3, but no MP3 audio after them. It is cut off, "
                  "damaged or in another format.");
        return;
    }
    if (!description) {
        description = is_text(content) ? "text" : "not in a known audio format";
    }
    fault_set(fault, "", "The upload is %s. Send a WAV, FLAC, Ogg Vorbis or MP3 file.",
              file.size == 0 ? "empty" : description);
}

const AudioFormat *audio_format_of(Bytes file, AudioView *view, Fault *fault)
{
    Bytes content = after_tags(file);
    *view = (AudioView){{content}};
    if ((has_at(content, 0, "RIFF") || has_at(content, 0, "RF64")) && has_at(content, 8, "WAVE")) {
        wav_view(content, view);
        return &wav_format;
    }
    if (has_at(content, 0, "fLaC")) {
        flac_view(content, view);
        return &flac_format;
    }
    if (has_at(content, 0, "OggS") && has_at(content, OGG_FIRST_PACKET, "\x01vorbis")) {
        return ogg_check_headers(content, fault) ? &ogg_format : NULL;
    }
    if (!name_other(content) && mp3_view(file, view)) {
        return &mp3_format;
    }
    refuse(file, content, fault);
    return NULL;
}
