// SPDX-License-Identifier: MIT
#pragma once

#include "app/cli/Output.h"
#include "core/workspace/Workspace.h"

#include <QHash>

namespace decant::cli {

/// A positional argument (`NAME`, `ENTITY...`, `[PATTERN]`), an option with a value, or a flag.
struct Parameter {
    QString name;
    QString value; ///< What an option's value is called in the help; empty for a flag. Two words take two values, and
                   ///< `T...` may be repeated.
    QString help;
    bool required = false;
};

/// One call of a command: what was typed, and where to act and answer.
struct Call {
    Workspace workspace;
    Cancel cancel;
    Output out;
    QHash<QString, QStringList> given; ///< By the parameter's name, without brackets and dots.

    bool has(const QString& name) const { return given.contains(name); }
    QString text(const QString& name) const { return given.value(name).value(0); }
    /// Names separated by commas, semicolons or line breaks.
    QStringList names(const QString& name) const;
    /// Of the file that the option names, or of standard input for `-`.
    Result<QString> fileText(const QString& name) const;
    Result<int> number(const QString& name, int otherwise) const;

    /// Like `90s`, `15m` or `1d2h`.
    Result<std::chrono::seconds> duration(const QString& name, std::chrono::seconds otherwise) const;
    /// Invalid when it is not given.
    Result<QDateTime> instant(const QString& name) const;
    /// For a pair of flags like `--history` and `--no-history`.
    Result<bool> isOn(const QString& name, bool otherwise, QString off = {}) const;

    template <class Enum>
    Result<Enum> choice(const QString& name, Enum otherwise) const
    {
        if (const std::optional<Enum> chosen = has(name) ? fromName<Enum>(text(name)) : otherwise)
            return *chosen;
        return invalid(tr("%1 takes one of: %2.").arg(name, allNames<Enum>().join(", ")));
    }

    /// Runs the action. When it needs approval, --yes gives that, or the user does at a terminal.
    Result<> approved(const std::function<Result<>(Approval)>& action) const;
};

struct Command {
    QString name; ///< One word, or a group and a word.
    QString help;
    std::vector<Parameter> parameters;
    std::function<Result<>(const Call&)> run;
};

using Commands = std::vector<Command>;

Parameter yesFlag();
Parameter allowDeletesFlag();
Parameter queryOption();

Commands systemCommands();
Commands browseCommands();
Commands modelCommands();
Commands tableCommands();
Commands mapCommands();
Commands runCommands();
Commands historyCommands();
Commands scheduleCommands();
Commands agentCommands();
Commands recordCommands();
Commands rowsCommands();
Commands liveCommands();
Commands indexCommands();
Commands viewCommands();
Commands recipeCommands();
Commands libraryCommands();
Commands martCommands();
Commands roleCommands();
Commands shareCommands();
Commands settingsCommands();

} // namespace decant::cli
