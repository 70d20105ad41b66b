/* The plots of index.html: lines over the last run, and bars across nights. */
#include "fuzzer/pages/overview.h"

#include <math.h>

enum { WIDTH = 340, HEIGHT = 130, LEFT = 44, RIGHT = 332, TOP = 10, BOTTOM = 110, MOST_NIGHTS = 60 };

typedef struct {
    double x, y; /* x from 0 to 1 */
    const char *label;
} Point;

typedef struct {
    const char *title, *first_label, *last_label;
    bool bars;
    LIST(Point) points;
} Plot;

typedef enum { MEASURE_FINDINGS, MEASURE_FEATURES, MEASURE_CASES, MEASURE_COUNT } Measure;
static const char *const measure_names[] = {"Findings", "Features", "Cases"};

static double measure_of(Sample sample, Measure measure) {
    return (double)(measure == MEASURE_FINDINGS   ? sample.findings
                    : measure == MEASURE_FEATURES ? sample.features
                                                  : sample.cases);
}

/* A round number, whose half is whole too. */
static double axis_top(const Plot *plot) {
    static const double steps[] = {2, 4, 6, 8, 10};
    double highest = 2;
    for (size_t i = 0; i < plot->points.count; i++) highest = fmax(highest, plot->points.at[i].y);
    double unit = pow(10, ceil(log10(highest)) - 1);
    size_t step = 0;
    while (step + 1 < COUNT_OF(steps) && steps[step] * unit < highest) step++;
    return steps[step] * unit;
}

static const char *short_number(Arena *arena, double number) {
    if (number >= 1e6) return string_format(arena, "%gM", number / 1e6);
    return number >= 1e4 ? string_format(arena, "%gk", number / 1e3) : string_format(arena, "%g", number);
}

static void add_axes(Text *page, const Plot *plot, double top) {
    for (int half = 0; half <= 2; half++) {
        int y = BOTTOM - half * (BOTTOM - TOP) / 2;
        text_format(page, "<path class=grid d='M%d %dH%d'/><text x=%d y=%d text-anchor=end>%s</text>", LEFT, y, RIGHT,
                    LEFT - 6, y + 4, short_number(page->arena, top * half / 2));
    }
    text_format(page, "<text x=%d y=%d>%s</text><text x=%d y=%d text-anchor=end>%s</text>", LEFT, HEIGHT - 4,
                plot->first_label, RIGHT, HEIGHT - 4, plot->last_label);
}

static void add_plot(Text *page, const Plot *plot) {
    double top = axis_top(plot), width = fmin(0.7 * (RIGHT - LEFT) / fmax((double)plot->points.count, 1), 36);
    text_format(page, "<figure><figcaption>%s</figcaption><svg viewBox='0 0 %d %d' role=img aria-label='%s'>",
                plot->title, WIDTH, HEIGHT, plot->title);
    add_axes(page, plot, top);
    if (!plot->bars) text_add(page, "<polyline points='");
    for (size_t i = 0; i < plot->points.count; i++) {
        Point point = plot->points.at[i];
        double x = LEFT + point.x * (RIGHT - LEFT), height = point.y / top * (BOTTOM - TOP);
        if (plot->bars)
            text_format(page, "<rect x=%.1f y=%.1f width=%.1f height=%.1f><title>%s: %.0f</title></rect>",
                        x - width / 2, BOTTOM - height, width, height, point.label, point.y);
        else
            text_format(page, "%.1f,%.1f ", x, BOTTOM - height);
    }
    text_format(page, "%s</svg></figure>\n", plot->bars ? "" : "'/>");
}

static Plot plot_of_run(Arena *arena, const RunRecord *run, Measure measure) {
    double seconds = run->samples.count ? run->samples.at[run->samples.count - 1].seconds : 0;
    Plot plot = {.title = string_format(arena, "%s over the last run%s", measure_names[measure],
                                        run->shards > 1 ? " (one shard)" : ""),
                 .first_label = "0",
                 .last_label = record_duration(arena, seconds)};
    for (size_t i = 0; i < run->samples.count && seconds > 0; i++)
        list_push(arena, &plot.points,
                  (Point){run->samples.at[i].seconds / seconds, measure_of(run->samples.at[i], measure), NULL});
    return plot;
}

static Plot plot_of_nights(Arena *arena, RunRecords nights, Measure measure) {
    Plot plot = {.title = string_format(arena, "%s by night", measure_names[measure]),
                 .first_label = "",
                 .last_label = "",
                 .bars = true};
    size_t first = nights.count > MOST_NIGHTS ? nights.count - MOST_NIGHTS : 0;
    for (size_t i = first; i < nights.count; i++) {
        const RunRecord *night = &nights.at[i];
        Sample sample = {.cases = night->cases,
                         .features = night->features,
                         .findings = night->findings - night->states[FINDING_FIXED]};
        const char *date = record_time(arena, night->started, false);
        *(i == first ? &plot.first_label : &plot.last_label) = date;
        double x = ((double)(i - first) + 0.5) / (double)(nights.count - first);
        list_push(arena, &plot.points, (Point){x, measure_of(sample, measure), date});
    }
    if (measure == MEASURE_FINDINGS) plot.title = "Open findings by night";
    return plot;
}

void page_add_plots(Text *page, const Overview *overview) {
    text_add(page, "<div class=plots>\n");
    for (unsigned i = 0; i < 2 * MEASURE_COUNT; i++) {
        Plot plot = i < MEASURE_COUNT ? plot_of_run(page->arena, overview->last, i)
                                      : plot_of_nights(page->arena, overview->nights, i - MEASURE_COUNT);
        add_plot(page, &plot);
    }
    text_add(page, "</div>\n");
}
