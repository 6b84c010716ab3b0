// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Text.h"

#include <QColor>
#include <QIcon>

#include <array>

namespace decant::ui {

enum class Theme { System, Light, Dark };

constexpr auto namesOf(Theme)
{
    return std::array{"system", "light", "dark"};
}

enum class Tone { Plain, Muted, Accent, OnAccent, Good, Warning, Bad };

void applyTheme(Theme theme);

/// In the current theme.
QColor colorOf(Tone tone);

/// One of the line icons. It takes its colour from the theme each time that it is painted.
QIcon icon(const QString& name, Tone tone = Tone::Plain);

} // namespace decant::ui
