#include "drawing.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace platformer {
namespace {

constexpr std::array<std::string_view, moves.size()> colors{"#009e73", "#0072b2", "#d55e00"};

long pixel_x(float x) { return std::lround((x + 2) * 20); }
long pixel_y(float y) { return std::lround((14 - y) * 20); }
std::string pixel(float x, float y) { return std::to_string(pixel_x(x)) + "," + std::to_string(pixel_y(y)); }

void draw_text(std::ostream& svg, float x, float y, std::string_view color, std::string_view text) {
    svg << "<text x='" << pixel_x(x) << "' y='" << pixel_y(y) << "' fill='" << color << "'>" << text << "</text>\n";
}

void draw_level(std::ostream& svg, const purview::Polygon& level, std::size_t move) {
    const Platform& origin = platforms[start];
    svg << "<polygon fill='" << colors[move] << "' fill-opacity='0.12' stroke='" << colors[move] << "' points='";
    for (const purview::Vec2 corner : level) svg << pixel(origin.middle() + corner.x, origin.top + corner.y) << ' ';
    svg << "'/>\n";
    draw_text(svg, 34, 12.5F - static_cast<float>(move), colors[move],
              "a " + std::string{moves[move].name} + " from the start");
}

void draw_platform(std::ostream& svg, const Platform& platform) {
    svg << "<rect x='" << pixel_x(platform.left) << "' y='" << pixel_y(platform.top) << "' width='"
        << pixel_x(platform.right) - pixel_x(platform.left) << "' height='6' fill='#333'/>\n";
    draw_text(svg, platform.middle(), platform.top - 1, "#333", platform.name);
}

/// The flight from the nearer edge, at the run speed or at the lesser one that lands in the middle.
void draw_leg(std::ostream& svg, const Leg& leg) {
    const Platform &from = platforms[leg.from], &to = platforms[leg.to];
    const purview::Jump& jump = moves[leg.move].jump;
    const float up = jump.jump_speed;
    const float time = (up + std::sqrt(up * up - 2 * jump.gravity * (to.top - from.top))) / jump.gravity;
    const float take_off = std::clamp(to.middle(), from.left, from.right);
    const float landing = std::clamp(to.middle(), take_off - jump.run_speed * time, take_off + jump.run_speed * time);
    // A quadratic Bézier curve is a parabola.
    svg << "<path fill='none' stroke-width='2.5' stroke-dasharray='6 4' stroke='" << colors[leg.move] << "' d='M"
        << pixel(take_off, from.top) << " Q" << pixel((take_off + landing) / 2, from.top + up * time / 2) << ' '
        << pixel(landing, to.top) << "'/>\n";
}

}  // namespace

void draw(std::ostream& svg, const purview::ReachNetwork& from_start, const std::vector<Leg>& route) {
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='880' height='300' viewBox='0 0 880 300'"
           " font-family='sans-serif' font-size='13' text-anchor='middle'>\n"
           "<rect width='880' height='300' fill='white'/>\n";
    for (std::size_t move = moves.size(); move-- > 0;) draw_level(svg, from_start.levels[move], move);
    draw_text(svg, 34, 9.5F, "#333", "dashed: the route");
    for (const Platform& platform : platforms) draw_platform(svg, platform);
    for (const Leg& leg : route) draw_leg(svg, leg);
    svg << "</svg>\n";
}

}  // namespace platformer
