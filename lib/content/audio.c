#include "content/audio.h"

#include <math.h>
#include <pthread.h>
#include <sndfile.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/unicode.h"
#include "content/audio_format.h"
#include "trainer/beats/spectrogram.h"

enum {
    /* Compressed silence takes no room, so a file's size does not bound the work of decoding. */
    MOST_SAMPLES_A_SECOND = 8 * 192000,
    INTERLEAVED_SAMPLES = 2 * AUDIO_BLOCK,
};

/* Some tools write floats on the scale of 24-bit integers. */
static const float LARGEST_SAMPLE = 0x1p24f;

/* With equal weights, two channels in opposite phase would cancel. */
static const float channel_weights[2] = {0.6f, 0.4f};

struct Audio {
    Bytes file;
    AudioView view;
    const AudioFormat *format;
    sf_count_t position;
    SNDFILE *decoder;
    SF_INFO declared;
    bool has_met_error;
    AudioFacts facts;
    float interleaved[INTERLEAVED_SAMPLES];
};

static sf_count_t file_size(void *context)
{
    const Audio *audio = context;
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(audio->view.pieces); i++) {
        size += audio->view.pieces[i].size;
    }
    return (sf_count_t)size;
}

static sf_count_t file_tell(void *context)
{
    const Audio *audio = context;
    return audio->position;
}

static sf_count_t file_seek(sf_count_t offset, int whence, void *context)
{
    Audio *audio = context;
    sf_count_t from = whence == SEEK_CUR ? audio->position : 0;
    from = whence == SEEK_END ? file_size(audio) : from;
    if (offset < -from || offset > INT64_MAX - from) {
        return -1;
    }
    return audio->position = from + offset;
}

static sf_count_t file_read(void *destination, sf_count_t count, void *context)
{
    Audio *audio = context;
    sf_count_t copied = 0;
    sf_count_t end = 0;
    for (size_t i = 0; i < COUNT_OF(audio->view.pieces) && copied < count; i++) {
        Bytes piece = audio->view.pieces[i];
        end += (sf_count_t)piece.size;
        sf_count_t left = end - audio->position;
        if (left > 0) {
            sf_count_t taken = left < count - copied ? left : count - copied;
            memcpy((uint8_t *)destination + copied, piece.data + piece.size - left, taken);
            audio->position += taken;
            copied += taken;
        }
    }
    return copied;
}

static SNDFILE *open_decoder(Audio *audio)
{
    /* libsndfile writes to globals while it opens a file. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    SF_VIRTUAL_IO access = {file_size, file_seek, file_read, NULL, file_tell};
    pthread_mutex_lock(&lock);
    SNDFILE *decoder = sf_open_virtual(&access, SFM_READ, &audio->declared, audio);
    pthread_mutex_unlock(&lock);
    return decoder;
}

static bool check_layout(const SF_INFO *declared, Fault *fault)
{
    if (declared->samplerate < LEAST_SAMPLE_RATE) {
        return fault_set(fault, "", "The sample rate is %d Hz, and must be at least %d.",
                         declared->samplerate, LEAST_SAMPLE_RATE);
    }
    return (int64_t)declared->samplerate * declared->channels <= MOST_SAMPLES_A_SECOND ||
           fault_set(fault, "",
                     "The audio has %d channels at %d Hz, and the most is %d samples a second in "
                     "all. Mix it down to stereo at 48,000 Hz.",
                     declared->channels, declared->samplerate, MOST_SAMPLES_A_SECOND);
}

static bool is_clean_text(const char *text)
{
    Bytes rest = {(const uint8_t *)text, strlen(text)};
    while (rest.size > 0) {
        size_t size = unicode_character_size(rest);
        if (size == 0 || unicode_control_size((const char *)rest.data) > 0) {
            return false;
        }
        rest = (Bytes){rest.data + size, rest.size - size};
    }
    return true;
}

Audio *audio_open(Bytes file, Fault *fault)
{
    Audio *audio = NEW(Audio);
    const AudioFormat *format = audio_format_of(file, &audio->view, fault);
    if (!format) {
        audio_close(audio);
        return NULL;
    }
    audio->file = file;
    audio->decoder = open_decoder(audio);
    if (!audio->decoder) {
        fault_set(fault, "",
                  "The file starts as %s, but cannot be decoded. It is cut off, damaged or in an "
                  "unusual encoding.",
                  format->name);
    }
    if (!audio->decoder || !check_layout(&audio->declared, fault)) {
        audio_close(audio);
        return NULL;
    }
    sf_readf_float(audio->decoder, audio->interleaved, audio->view.lead_in_samples);
    audio->facts.media_type = format->media_type;
    audio->facts.sample_rate = audio->declared.samplerate;
    audio->format = format;
    const char *title = sf_get_string(audio->decoder, SF_STR_TITLE);
    if (title && is_clean_text(title)) {
        text_copy(audio->facts.title, sizeof audio->facts.title, title + strspn(title, " "));
    }
    return audio;
}

int audio_read(Audio *audio, float samples[AUDIO_BLOCK])
{
    AudioFacts *facts = &audio->facts;
    int channels = audio->declared.channels;
    int wanted = min_int(AUDIO_BLOCK, INTERLEAVED_SAMPLES / channels);
    int count = max_int(0, (int)sf_readf_float(audio->decoder, audio->interleaved, wanted));
    audio->has_met_error |= sf_error(audio->decoder) != SF_ERR_NO_ERROR;
    const float *next = audio->interleaved;
    float scale = 2.0f / (float)channels;
    float peak = facts->peak;
    for (int i = 0; i < count; i++) {
        float sum = 0;
        for (int channel = 0; channel < channels; channel++) {
            sum += *next++ * channel_weights[channel % 2];
        }
        bool is_sound = fabsf(sum * scale) <= LARGEST_SAMPLE;
        facts->bad_samples += !is_sound;
        samples[i] = is_sound ? sum * scale : 0;
        peak = max_float(peak, fabsf(samples[i]));
    }
    facts->peak = peak;
    facts->sample_count += count;
    if (count == 0) {
        int64_t missing = audio->declared.frames - facts->sample_count;
        bool lacks_samples =
            audio->declared.frames == SF_COUNT_MAX ? audio->has_met_error : missing > 0;
        facts->is_cut_off = audio->format->is_cut_off(audio->file, lacks_samples);
        facts->holds_more = audio->format->holds_more(audio->file, facts->sample_count);
    }
    return count;
}

const AudioFacts *audio_facts(const Audio *audio)
{
    return &audio->facts;
}

void audio_close(Audio *audio)
{
    if (audio->decoder) {
        sf_close(audio->decoder);
    }
    free(audio);
}
