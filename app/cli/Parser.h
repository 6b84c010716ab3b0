// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Command.h"

#include <variant>

namespace decant::cli {

struct Invocation {
    const Command* command = nullptr; ///< Null when the help or the version was asked for, and printed.
    QString folder;
    QHash<QString, QStringList> given;
};

/// `arguments` is without the program's name.
Result<Invocation> parse(const Commands& commands, const QStringList& arguments);

} // namespace decant::cli
