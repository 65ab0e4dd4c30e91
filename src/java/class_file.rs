//! The declarations in a class file.

use cafebabe::attributes::{Annotation, AttributeData, AttributeInfo};
use cafebabe::bytecode::Opcode;
use cafebabe::{ClassFile, MethodInfo, ParseOptions};

/// Leaves the code of methods unread.
pub fn parse(bytes: &[u8]) -> Option<ClassFile<'_>> {
    cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false)).ok()
}

/// Whether reading this static field may run more than constructors that only store their arguments.
pub fn runs_code_on_read(bytes: &[u8], field: &str) -> bool {
    let Ok(class) = cafebabe::parse_class(bytes) else { return true };
    let attributes = class.fields.iter().filter(|it| it.name == field).flat_map(|it| &it.attributes);
    if attributes.into_iter().any(|it| matches!(it.data, AttributeData::ConstantValue(_))) {
        return false;
    }
    let initialisers = class.methods.iter().filter(|method| method.name.starts_with('<'));
    let code = initialisers.flat_map(|method| &method.attributes).filter_map(|attribute| match &attribute.data {
        AttributeData::Code(code) => code.bytecode.as_ref(),
        _ => None,
    });
    code.flat_map(|code| &code.opcodes).any(|(_, opcode)| match opcode {
        Opcode::Invokespecial(callee) | Opcode::Invokestatic(callee) => {
            let is_own = *callee.class_name == *class.this_class;
            match &*callee.name_and_type.name {
                "<init>" => !is_own && !matches!(&*callee.class_name, "java/lang/Object" | "java/lang/Enum"),
                name => name != "$values",
            }
        }
        Opcode::Invokevirtual(_) | Opcode::Invokeinterface(..) => true,
        _ => false,
    })
}

/// The names of the methods that store nothing, and call only others of their kind and the JDK's values.
pub fn pure_methods(bytes: &[u8]) -> Vec<String> {
    const VALUES: [&str; 7] = ["String", "Math", "Boolean", "Character", "Integer", "Long", "Double"];
    let Ok(class) = cafebabe::parse_class(bytes) else { return Vec::new() };
    let mut pure: Vec<_> = class.methods.iter().map(|method| method.name.to_string()).collect();
    let is_pure = |method: &MethodInfo<'_>, pure: &[String]| {
        use Opcode::*;
        let mut code = method.attributes.iter().filter_map(|attribute| match &attribute.data {
            AttributeData::Code(code) => code.bytecode.as_ref(),
            _ => None,
        });
        code.any(|code| {
            code.opcodes.iter().all(|(_, opcode)| match opcode {
                Invokespecial(callee) | Invokestatic(callee) | Invokevirtual(callee) | Invokeinterface(callee, _) => {
                    *callee.class_name == *class.this_class && pure.iter().any(|it| *it == callee.name_and_type.name)
                        || callee.class_name.strip_prefix("java/lang/").is_some_and(|it| VALUES.contains(&it))
                }
                Putfield(_) | Putstatic(_) | Invokedynamic(_) => false,
                other => {
                    !matches!(other, Aastore | Bastore | Castore | Dastore | Fastore | Iastore | Lastore | Sastore)
                }
            })
        })
    };
    loop {
        let count = pure.len();
        for method in &class.methods {
            if pure.iter().any(|it| *it == method.name) && !is_pure(method, &pure) {
                pure.retain(|it| *it != method.name);
            }
        }
        if pure.len() == count {
            return pure;
        }
    }
}

/// Those that reflection sees.
pub fn annotations<'a, 'c>(attributes: &'a [AttributeInfo<'c>]) -> impl Iterator<Item = &'a Annotation<'c>> {
    attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::RuntimeVisibleAnnotations(annotations) => annotations.as_slice(),
        _ => &[],
    })
}
