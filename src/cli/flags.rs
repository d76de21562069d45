//! The library's settings as the command's flags.

use crate::message::{Message, Setting, Value};

/// The message for a user of the command.
pub(crate) fn with_flags(message: &Message) -> String {
    message.spelled(flag)
}

fn flag(setting: &Setting) -> String {
    let name = setting.name.replace('_', "-");
    match &setting.value {
        None if name == "start" => "--from".to_owned(),
        None | Some(Value::Switch(true)) => format!("--{name}"),
        Some(Value::Switch(false)) if name == "directed" => "--undirected".to_owned(),
        Some(Value::Switch(false)) => format!("--no-{name}"),
        Some(Value::Number(number)) => format!("--{name} {number}"),
        Some(Value::Pair(first, second)) => format!("--{name} {first},{second}"),
        Some(Value::Words(first, second)) => {
            flag(&setting.clone().word(format_args!("{first},{second}")))
        }
        Some(Value::Word(word)) => {
            format!("--{name} {}", shlex::try_quote(word).unwrap_or(word.into()))
        }
    }
}

#[cfg(test)]
impl crate::formats::io::ReadError {
    /// As the command prints it.
    pub(crate) fn with_flags(&self) -> String {
        with_flags(&self.clone().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_names_a_setting_in_its_own_way() {
        let header = |is_on| Setting::HEADER.switched(is_on);
        let currency = Setting::CURRENCY.word("$");
        let message = Message::new("say which").see(header(true)).see(header(false)).see(currency);
        assert_eq!(with_flags(&message), "say which (--header, --no-header or --currency '$')");
        assert_eq!(message.to_string(), "say which (`header` or `currency`)");
    }
}
