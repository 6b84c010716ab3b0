// SPDX-License-Identifier: MIT
#include "app/cli/Parser.h"

#include <CLI/CLI.hpp>

namespace decant::cli {
namespace {

QString plainName(QString name)
{
    return name.remove(u'[').remove(u']').remove(u'.');
}

void addParameter(CLI::App& app, const Parameter& parameter)
{
    const std::string name = plainName(parameter.name).toStdString();
    const std::string help = parameter.help.toStdString();
    if (!parameter.name.startsWith(u'-')) {
        CLI::Option* positional = app.add_option(name)->description(help)->required(!parameter.name.startsWith(u'['));
        if (parameter.name.contains("..."))
            positional->expected(1, -1)->allow_extra_args()->take_all();
    } else if (parameter.value.isEmpty()) {
        app.add_flag(name)->description(help)->disable_flag_override();
    } else {
        CLI::Option* option = app.add_option(name)
                                  ->description(help)
                                  ->type_name(parameter.value.toStdString())
                                  ->required(parameter.required);
        if (parameter.value.contains(u' '))
            option->type_size(2);
        if (parameter.value.endsWith("..."))
            option->take_all();
    }
}

CLI::App* addCommand(CLI::App& root, const Command& command, QHash<QString, CLI::App*>& groups)
{
    const QStringList words = command.name.split(u' ');
    CLI::App* parent = &root;
    if (words.size() > 1) {
        CLI::App*& group = groups[words.first()];
        if (!group)
            group = root.add_subcommand(words.first().toStdString())->require_subcommand(1);
        const std::string before = group->get_description();
        group->description(before + (before.empty() ? "" : ", ") + words.last().toStdString());
        parent = group;
    }
    CLI::App* app = parent->add_subcommand(words.last().toStdString(), command.help.toStdString());
    for (const Parameter& parameter : command.parameters)
        addParameter(*app, parameter);
    return app;
}

QHash<QString, QStringList> givenTo(const CLI::App& app, const Command& command)
{
    QHash<QString, QStringList> given;
    for (const Parameter& parameter : command.parameters)
        for (const std::string& value : app.get_option(plainName(parameter.name).toStdString())->results())
            given[plainName(parameter.name)] << QString::fromStdString(value);
    return given;
}

} // namespace

Result<Invocation> parse(const Commands& commands, const QStringList& arguments)
{
    CLI::App root(tr("Extracts SAP and ServiceNow data into a local, read-only SQLite copy.").toStdString(),
                  "decant-cli");
    std::string folder = Workspace::defaultFolder().toStdString();
    root.add_option("-w,--workspace", folder, tr("The workspace; also DECANT_WORKSPACE").toStdString())
        ->type_name("DIR");
    root.add_flag("--json")->description(tr("Print one JSON document").toStdString());
    root.set_version_flag("--version", "Decant " DECANT_VERSION);
    root.fallthrough()->require_subcommand(1);

    QHash<QString, CLI::App*> groups;
    std::vector<CLI::App*> apps;
    for (const Command& command : commands)
        apps.push_back(addCommand(root, command, groups));

    std::vector<std::string> reversed;
    std::ranges::transform(arguments, std::back_inserter(reversed), &QString::toStdString);
    std::ranges::reverse(reversed);
    try {
        root.parse(reversed);
    } catch (const CLI::Success& helpOrVersion) {
        root.exit(helpOrVersion);
        return Invocation();
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> unknown = root.remaining(true);
        return invalid(unknown.empty()
                           ? QString::fromUtf8(error.what()) + u'.'
                           : tr("\"%1\" is not a command or an option here.").arg(toQString(unknown.front())),
                       tr("Add --help to see what there is."));
    }

    const auto chosen = std::ranges::find_if(apps, [](const CLI::App* app) { return app->parsed(); });
    const Command& command = commands.at(chosen - apps.begin());
    return Invocation{&command, QString::fromStdString(folder), givenTo(**chosen, command)};
}

} // namespace decant::cli
