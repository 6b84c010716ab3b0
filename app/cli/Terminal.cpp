// SPDX-License-Identifier: MIT
#include "app/cli/Terminal.h"

#include <csignal>
#include <iostream>

#ifdef Q_OS_WIN
#include <io.h>
#include <windows.h>
#else
#include <termios.h>
#include <unistd.h>
#endif

namespace decant::cli {
namespace {

constexpr int standardInput = 0;
constexpr int standardError = 2;

const Cancel interrupted; // Global, since a signal handler has no other way to it.

void setEcho(bool on)
{
#ifdef Q_OS_WIN
    DWORD mode = 0;
    if (HANDLE input = GetStdHandle(STD_INPUT_HANDLE); GetConsoleMode(input, &mode))
        SetConsoleMode(input, on ? mode | ENABLE_ECHO_INPUT : mode & ~ENABLE_ECHO_INPUT);
#else
    if (termios mode{}; tcgetattr(standardInput, &mode) == 0) {
        mode.c_lflag = on ? mode.c_lflag | ECHO : mode.c_lflag & ~ECHO;
        tcsetattr(standardInput, TCSANOW, &mode);
    }
#endif
}

void handle(int number)
{
#ifdef Q_OS_WIN
    std::signal(number, [](int) { interrupted.request(); });
#else
    // Without SA_RESTART, so that a prompt ends too.
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted.request(); };
    action.sa_flags = SA_RESETHAND;
    sigaction(number, &action, nullptr);
#endif
}

} // namespace

bool isInteractive()
{
    return isatty(standardInput) != 0;
}

bool showsProgress()
{
    return isatty(standardError) != 0;
}

QString ask(const QString& prompt)
{
    if (isInteractive())
        std::cerr << prompt.toStdString() << std::flush;
    std::string line;
    std::getline(std::cin, line);
    if (line.ends_with('\r'))
        line.pop_back();
    return QString::fromStdString(line).remove(QChar::ByteOrderMark);
}

Result<QString> askSecret(const QString& prompt)
{
    setEcho(false);
    const QString secret = ask(prompt);
    setEcho(true);
    if (isInteractive())
        std::cerr << '\n';
    TRY(interrupted.check());
    if (secret.isEmpty())
        return invalid(tr("No secret was entered."),
                       tr("Type it, or name its place with --secret-env or --secret-file."));
    return secret;
}

const Cancel& interruption()
{
    handle(SIGINT);
    handle(SIGTERM);
    return interrupted;
}

} // namespace decant::cli
