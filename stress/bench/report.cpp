#include "stress/bench/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tpe::bench {
namespace {

// `low` and `high` are the quartiles.
struct Spread {
    double least;
    double low;
    double median;
    double high;
    double most;
};

Spread spreadOf(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t last = values.size() - 1;
    return {values[0], values[last / 4], values[last / 2], values[last - last / 4], values[last]};
}

std::vector<double> figuresOf(const std::vector<Sample>& samples, Figure figure) {
    constexpr std::array members{&Sample::wallNanos, &Sample::cpuNanos, &Sample::bytes,
                                 &Sample::p50Nanos,  &Sample::p99Nanos, &Sample::p999Nanos};
    std::vector<double> figures(samples.size());
    std::ranges::transform(samples, figures.begin(), members.at(static_cast<std::size_t>(figure)));
    return figures;
}

// Round by round, the contender's figure over tpe's: above 1, tpe is better.
Spread ratioOf(const Row& row, std::size_t contender) {
    std::vector<double> ratios = figuresOf(row.samples[contender], row.workload->figure);
    std::ranges::transform(ratios, figuresOf(row.samples[0], row.workload->figure), ratios.begin(),
                           std::divides());
    return spreadOf(ratios);
}

std::string rounded(double value) {
    return fmt::format("{:.{}f}", value, value < 2 ? 2 : (value < 100 ? 1 : 0));
}

std::string timeOf(double nanos) {
    return nanos < 10'000 ? fmt::format("{:.0f} ns", nanos) : rounded(nanos / 1000) + " µs";
}

bool isComparedByRatio(const Workload& workload) {
    return workload.figure != Figure::bytes && workload.job.work != Work::idle;
}

std::string cellOf(const Row& row, std::size_t contender) {
    const std::vector<Sample>& samples = row.samples[contender];
    if (samples.empty()) {
        return "";
    }
    const Figure figure = row.workload->figure;
    const Spread own = spreadOf(figuresOf(samples, figure));
    std::string cell = figure == Figure::bytes ? rounded(own.median) + " B" : timeOf(own.median);
    const bool givesRange = row.workload->rounds == Rounds::many;
    if (contender > 0 && isComparedByRatio(*row.workload)) {
        const Spread ratio = ratioOf(row, contender);
        cell = rounded(ratio.median) + "× " +
               (givesRange ? fmt::format("(range {}–{})", rounded(ratio.least), rounded(ratio.most))
                           : fmt::format("({}–{})", rounded(ratio.low), rounded(ratio.high)));
    } else if (givesRange) {
        cell += fmt::format(" (range {} to {})", timeOf(own.least), timeOf(own.most));
    }
    if (figure == Figure::wall || figure == Figure::p50) {
        cell += ", CPU " + timeOf(spreadOf(figuresOf(samples, Figure::cpu)).median);
    }
    return cell;
}

nlohmann::ordered_json jsonOf(const Spread& spread) {
    return {{"median", spread.median},
            {"quartiles", {spread.low, spread.high}},
            {"range", {spread.least, spread.most}}};
}

namespace plot {

constexpr int width = 940;
constexpr int left = 330;
constexpr int top = 60;
constexpr int rowHeight = 28;
constexpr std::array colours{"", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

double xOf(double ratio) {
    constexpr double least = 0.25;
    constexpr double most = 128;
    const double share = std::log(std::clamp(ratio, least, most) / least) / std::log(most / least);
    return left + share * (width - left - 30);
}

std::string text(double x, double y, std::string_view anchor, std::string_view words) {
    return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)"
                       "\n",
                       x, y, anchor, words);
}

std::string line(double x1, double y1, double x2, double y2, std::string_view colour) {
    return fmt::format(R"(<path d="M{:.0f} {:.0f}L{:.0f} {:.0f}" stroke="{}"/>)"
                       "\n",
                       x1, y1, x2, y2, colour);
}

std::string dot(double x, double y, std::size_t contender) {
    return fmt::format(R"(<circle cx="{:.0f}" cy="{:.0f}" r="4" fill="{}"/>)"
                       "\n",
                       x, y, colours.at(contender));
}

}  // namespace plot
}  // namespace

std::string tableHeader(const std::vector<std::string>& contenders) {
    return fmt::format("| Work | {} |\n|---|{}", fmt::join(contenders, " | "),
                       fmt::join(std::vector<std::string>(contenders.size(), "---|"), ""));
}

std::string tableLine(const Row& row) {
    std::string line = fmt::format("| {} |", row.workload->title);
    for (std::size_t contender = 0; contender < row.samples.size(); ++contender) {
        line += " " + cellOf(row, contender) + " |";
    }
    return line;
}

std::string jsonLines(const std::vector<std::string>& contenders, const Row& row) {
    const Workload& workload = *row.workload;
    std::string lines;
    for (std::size_t contender = 0; contender < contenders.size(); ++contender) {
        const std::vector<Sample>& samples = row.samples[contender];
        if (samples.empty()) {
            continue;
        }
        nlohmann::ordered_json line{{"row", workload.name},
                                    {"peer", contenders[contender]},
                                    {"rounds", samples.size()},
                                    {"tasks", samples.front().tasks},
                                    {"unit", workload.figure == Figure::bytes ? "B" : "ns"}};
        line.update(jsonOf(spreadOf(figuresOf(samples, workload.figure))));
        line["cpuNanos"] = spreadOf(figuresOf(samples, Figure::cpu)).median;
        if (contender > 0 && workload.job.work != Work::idle) {
            line["ratio"] = jsonOf(ratioOf(row, contender));
        }
        lines += line.dump() + '\n';
    }
    return lines;
}

std::string plotAsSvg(const std::vector<std::string>& contenders, const std::vector<Row>& rows) {
    using namespace plot;
    std::string marks;
    double y = top;
    for (const Row& row : rows) {
        if (!isComparedByRatio(*row.workload)) {
            continue;
        }
        marks += line(10, y, width - 30, y, "#eee") +
                 text(left - 12, y + 18, "end", row.workload->title);
        for (std::size_t contender = 1; contender < contenders.size(); ++contender) {
            if (!row.samples[contender].empty()) {
                const Spread ratio = ratioOf(row, contender);
                const double lane = y + 2 + 4 * static_cast<double>(contender);
                marks += line(xOf(ratio.low), lane, xOf(ratio.high), lane, colours.at(contender));
                marks += dot(xOf(ratio.median), lane, contender);
            }
        }
        y += rowHeight;
    }
    std::string frame = text(10, 20, "start", plotCaption);
    for (const double ratio : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0}) {
        frame += line(xOf(ratio), top, xOf(ratio), y, ratio == 1 ? "#000" : "#ddd");
        frame += text(xOf(ratio), y + 18, "middle", fmt::format("{}×", ratio));
    }
    for (std::size_t contender = 1; contender < contenders.size(); ++contender) {
        const double x = left + 100 * static_cast<double>(contender - 1);
        frame += dot(x, 41, contender) + text(x + 10, 45, "start", contenders[contender]);
    }
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{:.0f}" )"
                       R"(font-family="sans-serif" font-size="13">)"
                       "\n"
                       R"(<rect width="100%" height="100%" fill="#fff"/>)"
                       "\n{}{}</svg>\n",
                       width, y + 30, frame, marks);
}

}  // namespace tpe::bench
